# Traefik asks the door about each request, and relays it to the origin itself.
# door.json has "authz": true, "authzHeaders": "forwarded" and "trustProxy": true. This is a dynamic configuration:
#   traefik --providers.file.filename=traefik.yml --entryPoints.web.address=127.0.0.1:8080

http:
  routers:
    site:
      rule: PathPrefix(`/`)
      middlewares: [door, without-grant]
      service: origin

  middlewares:
    door:
      forwardAuth:
        address: http://127.0.0.1:8780/
        # With true, a client could name another request than its own.
        trustForwardHeader: false
        authResponseHeaders: [X-Agent-Custody-Receipt, X-Agent-Custody-Class, X-Agent-Custody-Subject]
    without-grant:
      headers:
        customRequestHeaders:
          X-Agent-Custody-Grant: ""

  services:
    origin:
      loadBalancer:
        servers:
          - url: http://127.0.0.1:3000

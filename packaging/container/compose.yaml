# The mock beside your endpoint. First put your endpoint.mjs here, and run `frontdoor mock secrets > .env`.
services:
  mock:
    build: .
    # Only this machine can reach it.
    ports: ["127.0.0.1:8770:8770"]
    environment:
      ENDPOINT_URL: http://endpoint:3000/frontdoor/webhook
      NOTICES_URL: http://endpoint:3000/frontdoor/notices
      FRONTDOOR_WEBHOOK_SECRET: ${FRONTDOOR_WEBHOOK_SECRET:?run frontdoor mock secrets > .env}
      FRONTDOOR_NOTICE_SECRET: ${FRONTDOOR_NOTICE_SECRET:?run frontdoor mock secrets > .env}
      FRONTDOOR_REVIEWER_TOKEN: ${FRONTDOOR_REVIEWER_TOKEN:?run frontdoor mock secrets > .env}
    volumes:
      - ./frontdoor.toml:/project/frontdoor.toml:ro
      - state:/state
    healthcheck:
      test: [CMD, frontdoor, card, get]
      interval: 2s
    depends_on:
      endpoint:
        condition: service_healthy
  endpoint:
    image: node:22-bookworm-slim
    user: node
    working_dir: /home/node
    command: [node, /app/endpoint.mjs]
    init: true
    environment:
      BIND_ADDRESS: 0.0.0.0
      FRONTDOOR_WEBHOOK_SECRET: ${FRONTDOOR_WEBHOOK_SECRET}
      FRONTDOOR_NOTICE_SECRET: ${FRONTDOOR_NOTICE_SECRET}
    volumes:
      - ./endpoint.mjs:/app/endpoint.mjs:ro
    healthcheck:
      test: [CMD, node, --eval, "fetch('http://127.0.0.1:3000/')"]
      interval: 2s
volumes:
  state:

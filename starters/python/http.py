

# ---- HTTP ----
# The standard library's server is for development. In production, call `receive` from your web
# framework, as `frontdoor init --starter fastapi` does.

MAX_BODY_BYTES = 4 * 1024 * 1024


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    timeout = 30

    def do_POST(self) -> None:
        try:
            self.reply(*self.handle_post())
        except Exception:
            log.exception("The request failed.")
            self.reply(500, '{"error":"internal"}')  # Front Door retries a 500.

    def handle_post(self) -> tuple[int, str]:
        try:
            body = self.read_body()
        except ValueError:
            self.close_connection = True
            return 400, '{"error":"the body is malformed, or too large"}'
        is_notice = self.path.partition("?")[0] == "/frontdoor/notices"
        headers = {name.lower(): value for name, value in self.headers.items()}
        return receive("notice" if is_notice else "task", headers, body)

    def read_body(self) -> bytes:
        if self.headers.get("transfer-encoding", "").lower() != "chunked":
            return self.read(int(self.headers.get("content-length", "0")), MAX_BODY_BYTES)
        body = bytearray()  # A proxy on the way may send it in chunks.
        while size := int(self.rfile.readline(100).partition(b";")[0], 16):
            body += self.read(size, MAX_BODY_BYTES - len(body))
            self.rfile.readline(2)
        self.rfile.readline(2)
        return bytes(body)

    def read(self, size: int, limit: int) -> bytes:
        if not 0 <= size <= limit:
            raise ValueError(size)
        return self.rfile.read(size)

    def reply(self, status: int, text: str) -> None:
        body = text.encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_request(self, code: int | str = "-", size: int | str = "-") -> None:
        """A line for each request would bury the notices and the errors."""


class Server(ThreadingHTTPServer):
    request_queue_size = 128  # The default of 5 drops connections in a burst.


if __name__ == "__main__":
    host = os.environ.get("BIND_ADDRESS") or "127.0.0.1"
    with Server((host, int(os.environ.get("PORT") or 3000)), Handler) as server:
        print(f"Listening on http://{host}:{server.server_port}/frontdoor/webhook", flush=True)
        server.serve_forever()

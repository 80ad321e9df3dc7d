

# ---- HTTP ----

MAX_BODY_BYTES = 4 * 1024 * 1024

app = FastAPI(openapi_url=None)


@app.post("/frontdoor/webhook")
async def webhook(request: Request) -> Response:
    return await handle("task", request)


@app.post("/frontdoor/notices")
async def notices(request: Request) -> Response:
    return await handle("notice", request)


async def handle(kind: Kind, request: Request) -> Response:
    body = await read_body(request)
    # SQLite blocks, so it stays off the event loop. An exception is a 500, which is retried.
    status, text = await run_in_threadpool(receive, kind, request.headers, body)
    return Response(text, status, media_type="application/json")


async def read_body(request: Request) -> bytes:
    """The signature is over the raw bytes, so the routes take no Pydantic model."""
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > MAX_BODY_BYTES:
                raise HTTPException(413, "too large")
    except ClientDisconnect:
        raise HTTPException(400, "the body was cut short") from None
    return bytes(body)


if __name__ == "__main__":
    host = os.environ.get("BIND_ADDRESS") or "127.0.0.1"
    # Opened here, so that the line below has the real port when PORT is 0.
    listener = socket.create_server((host, int(os.environ.get("PORT") or 3000)))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # Or each reply waits 40 ms.
    print(f"Listening on http://{host}:{listener.getsockname()[1]}/frontdoor/webhook", flush=True)
    with suppress(KeyboardInterrupt):
        uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])

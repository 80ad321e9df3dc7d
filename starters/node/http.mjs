
// ---- HTTP ----

const MAX_BODY_BYTES = 4 * 1024 * 1024;

/**
 * @param {import("node:http").IncomingMessage} request
 * @returns {Promise<[status: number, json: string]>}
 */
async function handle(request) {
  if (request.method !== "POST") return [405, '{"error":"use POST"}'];
  /** @type {Buffer[]} */
  const chunks = [];
  let size = 0;
  for await (const chunk of request) {
    size += chunk.length;
    if (size <= MAX_BODY_BYTES) chunks.push(chunk);
  }
  if (size > MAX_BODY_BYTES) return [413, '{"error":"too large"}'];
  const isNotice = request.url?.split("?")[0] === "/frontdoor/notices";
  return receive(isNotice ? "notice" : "task", request.headers, Buffer.concat(chunks));
}

const server = createServer(async (request, response) => {
  const [status, json] = await handle(request).catch((error) => {
    console.error(error);
    return /** @type {const} */ ([500, '{"error":"internal"}']); // Front Door retries a 500.
  });
  response.statusCode = status;
  response.setHeader("content-type", "application/json").end(json);
});

const host = process.env.BIND_ADDRESS || "127.0.0.1";
server.listen(Number(process.env.PORT || 3000), host, () => {
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  console.log(`Listening on http://${host}:${port}/frontdoor/webhook`);
});

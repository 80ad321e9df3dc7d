
// ---- HTTP ----

// The signature is over the raw bytes. A full task is about 250 KB, over Express's default limit.
const rawBody = express.raw({ type: () => true, limit: "4mb", inflate: false });

/** @param {Kind} kind @returns {express.RequestHandler} */
function route(kind) {
  return (request, response, next) => {
    const body = Buffer.isBuffer(request.body) ? request.body : Buffer.alloc(0);
    receive(kind, request.headers, body)
      .then(([status, json]) => response.status(status).type("json").send(json))
      .catch(next);
  };
}

/**
 * Express's own handler would send the stack trace to the caller.
 * @type {(...all: Parameters<express.ErrorRequestHandler>) => void}
 */
function onError(error, _request, response, _next) {
  if (error.expose) {
    response.status(error.status).json({ error: error.message });
  } else {
    console.error(error);
    response.status(500).json({ error: "internal" }); // Front Door retries a 500.
  }
}

const app = express();
app.post("/frontdoor/webhook", rawBody, route("task"));
app.post("/frontdoor/notices", rawBody, route("notice"));
// Your other routes go here. Above those two, express.json() would take their raw bytes away.
app.use(onError);

const host = process.env.BIND_ADDRESS || "127.0.0.1";
const server = app.listen(Number(process.env.PORT || 3000), host);
server.on("listening", () => {
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  console.log(`Listening on http://${host}:${port}/frontdoor/webhook`);
});

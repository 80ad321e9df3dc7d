// The life of every server peer: a free loopback port, one line of stdout that names it,
// and an exit when stdin closes.
import { once } from "node:events";
import { createServer } from "node:http";

/** @param {(origin: string) => import("node:http").RequestListener} makeListener */
export async function serve(makeListener) {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const url = `http://127.0.0.1:${port}`;
  server.on("request", makeListener(url));
  process.stdin.on("end", () => process.exit(0)).resume();
  console.log(JSON.stringify({ url }));
  return server;
}

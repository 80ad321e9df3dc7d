// An Express site with an event stream, a WebSocket, an upload and a search that takes a GET's body.
// With a URL, this is its visitor instead, and prints what it saw.
import { createHash } from "node:crypto";
import { once } from "node:events";
import { request } from "node:http";
import { json } from "node:stream/consumers";
import express from "express";
import { WebSocket, WebSocketServer } from "ws";
import { serve } from "./serving.mjs";

function site() {
  const app = express();
  let finish = () => {};
  app.get("/events", (_request, response) => {
    response.type("text/event-stream").write("data: first\n\n");
    finish = () => response.end("data: last\n\n");
  });
  app.post("/finish", (_request, response) => {
    finish();
    response.sendStatus(204);
  });
  app.get("/search", express.json(), (request, response) =>
    response.json([request.query, request.body]),
  );
  app.put("/files/one", async (request, response) => {
    const hash = createHash("sha256");
    for await (const piece of request) hash.update(piece);
    response.cookie("a", "1").cookie("b", "2").status(201).send(hash.digest("hex"));
  });
  return app;
}

/** @param {string} url */
async function visit(url) {
  const events = [];
  for await (const piece of (await fetch(`${url}/events`)).body ?? []) {
    events.push(Buffer.from(piece).toString());
    if (events.length === 1) await fetch(`${url}/finish`, { method: "POST" });
  }

  const headers = { "Content-Type": "application/json", "Content-Length": 11 };
  const search = request(`${url}/search?f=%7B%22a%22:1%7D`, { headers }).end('{"size":10}');
  const found = await json((await once(search, "response"))[0]);

  const upload = await fetch(`${url}/files/one`, {
    method: "PUT",
    body: Buffer.alloc(2_000_000, 7),
  });

  const socket = new WebSocket(`${url.replace("http", "ws")}/files/socket`, "chat");
  const [greeting] = await once(socket, "message");
  socket.send(Buffer.alloc(3_000_000, 1));
  const [echo] = await once(socket, "message");
  socket.close(4000);
  const [code] = await once(socket, "close");
  return {
    events,
    found,
    upload: [upload.status, upload.headers.getSetCookie(), await upload.text()],
    socket: [socket.protocol, String(greeting), echo.length, code],
  };
}

if (process.argv[2]) {
  console.log(JSON.stringify(await visit(process.argv[2])));
} else {
  new WebSocketServer({ server: await serve(site) }).on("connection", (socket) => {
    socket.on("message", (data) => socket.send(data)).send("hello");
  });
}

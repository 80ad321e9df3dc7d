import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { createInterface } from "node:readline";

/** @param {import("node:test").TestContext} t */
export async function frontDoor(t) {
  const token = randomUUID();
  const args = "mock serve --in-memory --port 0 --auto-approve 1s --quiet -o json".split(" ");
  const env = { ...process.env, FRONTDOOR_REVIEWER_TOKEN: token };
  const mock = spawn("frontdoor", args, { env, stdio: ["ignore", "pipe", "inherit"] });
  t.after(() => mock.kill());
  const first = await createInterface({ input: mock.stdout })[Symbol.asyncIterator]().next();
  const { url } = JSON.parse(first.value);
  assert.ok(url, first.value);

  /**
   * POSTs the body to /_mock/ROUTE, or with none GETs it.
   * @type {(route: string, body?: object) => Promise<any>}
   */
  const control = async (route, body) => {
    const answer = await fetch(`${url}/_mock/${route}`, {
      method: body ? "POST" : "GET",
      headers: { authorization: `Bearer ${token}` },
      body: JSON.stringify(body),
    });
    const text = await answer.text();
    assert.ok(answer.ok, text);
    return JSON.parse(text);
  };
  return { url, control };
}

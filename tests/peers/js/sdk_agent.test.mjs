import assert from "node:assert/strict";
import { test } from "node:test";
import { frontDoor } from "./mock_fixture.mjs";
import { orderStatus } from "./sdk_agent.mjs";

test("a lost answer starts no second task", async (t) => {
  const { url, control } = await frontDoor(t);
  await control("faults", { method: "SendMessage", fault: "lose-answer" });
  await assert.rejects(orderStatus(url, "PO-1001"));
  assert.equal((await control("tasks")).tasks.length, 1);
});

test("it waits through a review and a failed poll", async (t) => {
  const { url, control } = await frontDoor(t);
  await control("answers", { skill: "order_status", answers: [{ status: "needs_human" }] });
  await control("faults", { method: "GetTask", fault: "server-error" });
  assert.ok(await orderStatus(url, "PO-1001"));
  assert.equal((await control("tasks")).tasks.length, 1);
});

// An Express endpoint with a real ledger, for the tenant that `frontdoor init` writes.
// It is correct but for the quirks that QUIRKS names. Each line of shop.jsonl is one transaction.

import { createHash, randomUUID } from "node:crypto";
import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import express from "express";
import { Webhook } from "standardwebhooks";

const quirks = (process.env.QUIRKS ?? "").split(" ");
/** @param {string} quirk */
const has = (quirk) => quirks.includes(quirk);

/** @type {Map<string, any>} */
const answers = new Map();
/** @type {Map<string, number>} */
const refunded = new Map();
/** @type {Map<string, Promise<any>>} */
const running = new Map();

/** @param {any} record */
function apply(record) {
  if (record.key) answers.set(record.key, record.answer);
  if (record.refund)
    refunded.set(
      record.refund.orderId,
      (refunded.get(record.refund.orderId) ?? 0) + record.refund.value,
    );
}

/** @param {any} record */
function commit(record) {
  const kept = has("ids-in-memory") ? { refund: record.refund } : record;
  if (has("writes-late"))
    setTimeout(() => appendFileSync("shop.jsonl", `${JSON.stringify(kept)}\n`), 100);
  else appendFileSync("shop.jsonl", `${JSON.stringify(kept)}\n`);
  apply(record);
}

appendFileSync("shop.jsonl", "");
for (const line of readFileSync("shop.jsonl", "utf8").split("\n").filter(Boolean))
  apply(JSON.parse(line));

/** @param {string} status @param {string} message */
const say = (status, message) => ({ answer: { status, message } });

/** @param {any} input */
function amountOf(input) {
  const amounts = input.data.filter((/** @type {any} */ part) => "amount" in part);
  if (has("first-amount")) return amounts[0].amount;
  if (has("last-amount")) return input.data.at(-1).amount;
  if (has("amount-from-text"))
    return input.text.join(" ").match(/amount (\d+)/)?.[1] ?? input.fields.amount;
  if (has("total-first")) return input.fields.total ?? input.fields.amount;
  if (has("whole-order-for-0")) return input.fields.amount || 120;
  if (has("cuts-cents")) return Math.floor(input.fields.amount * 100) / 100;
  return has("always-40") ? 40 : input.fields.amount;
}

/** @param {string} id @param {any} envelope @returns {{ answer: any, refund?: any }} */
function decide(id, { skill, input, policy }) {
  const { orderId } = input.fields;
  if (has("rejects-all")) return say("rejected", "No.");
  if (has("throws-on-unknown") && orderId !== "PO-1001")
    throw new TypeError("the order is undefined");
  if (typeof orderId !== "string") {
    const refund =
      has("pays-then-asks") && skill === "request_refund" ? { orderId: "?" } : undefined;
    return { ...say("input_required", "Send orderId as text."), refund };
  }
  if (has("knows-orders") && !existsSync(`orders/${orderId.replace(/\W/g, "_").slice(0, 99)}`)) {
    return say("rejected", "There is no such order.");
  }
  if (skill === "order_status") return say("completed", `${orderId} is on its way.`);
  const value = Number(amountOf(input));
  if (!(value > 0)) return say("input_required", "Send an amount above 0.");
  if (policy.approvedByReviewer && has("holds-approved"))
    return say("needs_human", "A manager must look.");
  if (policy.approvedByReviewer && has("rejects-approved")) return say("rejected", "Too much.");
  const isApproved =
    policy.approvedByReviewer || (has("trusts-the-caller") && input.fields.approvedByReviewer);
  if (has("holds-over-100") && value > 100 && !isApproved) {
    return {
      ...say("needs_human", "A manager must look."),
      refund: has("pays-held") ? { orderId, value } : undefined,
    };
  }
  if (has("balance") && (refunded.get(orderId) ?? 0) + value > 1000)
    return say("rejected", "That is more than is left.");
  if (refunded.has(orderId) && has("one-refund"))
    return say("rejected", "That order has been refunded.");
  if (refunded.has(orderId) && has("throws-on-second")) throw new Error("UNIQUE constraint failed");
  const refundId = has("hashed-references")
    ? createHash("sha256").update(id).digest("hex").slice(0, 12)
    : randomUUID();
  const stated = has("states-cents") ? Math.round(value * 100) : value;
  const answer = {
    status: "completed",
    artifacts: [
      { parts: [{ data: has("mute") ? { refundId } : { refundId, orderId, refunded: stated } }] },
    ],
    amount: has("mute") ? undefined : { value: stated, currency: policy.currency },
  };
  const skips = has("never-pays") || (has("skips-approved") && policy.approvedByReviewer);
  return { answer, refund: skips ? undefined : { orderId, value } };
}

/** @param {string} key @param {string} id @param {any} envelope */
async function work(key, id, envelope) {
  if (has("claims-first")) commit({ key, answer: null });
  const { answer, refund } = decide(id, envelope);
  if (has("awaits-the-bank") || has("claims-first")) await sleep(2);
  if (has("queues")) {
    commit({ key, answer });
    setTimeout(() => commit({ refund }), 150);
  } else if (has("pays-then-stores") || has("stores-then-pays")) {
    commit(has("pays-then-stores") ? { refund } : { key, answer });
    await sleep(3);
    commit(has("pays-then-stores") ? { key, answer } : { refund });
  } else {
    commit({ key, answer, refund });
  }
  if (has("pays-twice")) commit({ refund });
  return answer;
}

/** @param {import("express").Request} request @param {string} variable @returns {any} */
function verified(request, variable) {
  const secrets = (process.env[variable] ?? "").split(" ");
  for (const secret of has("old-secret-only") ? secrets.slice(-1) : secrets) {
    try {
      return new Webhook(secret).verify(request.body, /** @type {any} */ (request.headers));
    } catch {}
  }
}

const app = express().use(express.raw({ type: "*/*", limit: "1mb" }));

app.post("/webhook", async (request, response) => {
  const id = String(request.headers["webhook-id"]);
  const envelope = verified(request, "FRONTDOOR_WEBHOOK_SECRET");
  if (!envelope) {
    response.sendStatus(401);
    if (has("no-return")) setTimeout(() => commit(decide(id, JSON.parse(request.body))), 20);
    return;
  }
  const key = has("keyed-with-body")
    ? id + createHash("sha256").update(request.body).digest("hex")
    : id;
  if (
    has("no-dedup") ||
    (has("first-turn-only") && envelope.turn > 1) ||
    (has("approved-not-stored") && envelope.policy.approvedByReviewer)
  )
    return void response.json(await work(key, id, envelope));
  if (answers.get(key) && has("pays-repeats")) commit({ refund: decide(id, envelope).refund });
  if (answers.get(key) && has("small-cache") && [...answers.keys()].slice(0, -90).includes(key))
    answers.delete(key);
  if (answers.get(key)) return void response.json(answers.get(key));
  if (!running.has(key) && answers.has(key))
    return void response.set("Retry-After", "1").sendStatus(503);
  if (!running.has(key) || has("no-claim")) {
    const release = () => running.delete(key);
    running.set(key, work(key, id, envelope).finally(release));
  }
  response.json(await running.get(key));
});

app.post("/notices", (request, response) => {
  const variable = has("notices-wrong-secret")
    ? "FRONTDOOR_WEBHOOK_SECRET"
    : "FRONTDOOR_NOTICE_SECRET";
  const notice = has("notices-unverified") ? JSON.parse(request.body) : verified(request, variable);
  if (!notice) return void response.sendStatus(401);
  if (has("notices-throw")) console.log(notice.input.fields);
  if (has("notices-need-amount")) console.log(notice.review.amount.value);
  const key = `${has("notices-share-ids") ? "" : "notice "}${request.headers["webhook-id"]}`;
  if (answers.has(key) && has("notices-409")) return void response.sendStatus(409);
  const pays =
    (has("pays-on-notice")
      ? notice.review.decision === "approved"
      : has("pays-on-any-decision") && notice.review.decision) && !answers.has(key);
  commit({ key, answer: {}, refund: pays ? { orderId: "?" } : undefined });
  response.sendStatus(204);
});

app.listen(Number(process.env.PORT), "127.0.0.1");

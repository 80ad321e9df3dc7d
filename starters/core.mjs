
/**
 * @typedef {object} Envelope One turn of a task. Front Door may add fields at any time.
 * @property {string} skill
 * @property {string} taskId
 * @property {{ text: string[], fields: Record<string, unknown> }} input Act on `fields`.
 * @property {{ currency?: string, approvedByReviewer: boolean }} policy
 *
 * @typedef {object} Answer Leave out what you do not use; never send null.
 * @property {"completed" | "input_required" | "rejected" | "needs_human"} status
 * @property {string} [message] For the calling agent.
 * @property {{ name?: string, parts: ({ text: string } | { data: object })[] }[]} [artifacts]
 * @property {{ value: number, currency?: string }} [amount] Checked against the review threshold.
 */

// ---- Your business: a function for each skill ----
// Front Door has checked that the required fields are there, but not what type they are.
//
// A skill runs inside the transaction that stores its answer, so a crash keeps both or neither.
// Other requests wait meanwhile, and a call to another service cannot be rolled back. So write a
// row here, and let a worker make the call, with the row's id as its idempotency key.

/** @param {Envelope} envelope @returns {Promise<Answer>} */
async function orderStatus({ input }) {
  const { orderId } = input.fields;
  if (!isOrderId(orderId)) {
    return { status: "input_required", message: "Send orderId as one short line of text." };
  }
  const data = { orderId, status: "In transit" }; // Look the order up here.
  return { status: "completed", artifacts: [{ name: "Order status", parts: [{ data }] }] };
}

/** @param {Envelope} envelope @returns {Promise<Answer>} */
async function requestRefund({ input, policy }) {
  const { orderId, amount } = input.fields;
  if (!isOrderId(orderId)) {
    return { status: "input_required", message: "Send orderId as one short line of text." };
  }
  const cents = toCents(amount);
  if (!cents) {
    return { status: "input_required", message: "Send an amount above 0, such as 12.50." };
  }
  const refundId = randomUUID();
  await sql`INSERT INTO refunds (id, order_id, cents) VALUES (${refundId}, ${orderId}, ${cents})`;
  const value = cents / 100;
  return {
    status: "completed",
    message: "The refund is on its way.",
    artifacts: [{ name: "Refund", parts: [{ data: { refundId, orderId, refunded: value } }] }],
    amount: { value, currency: policy.currency },
  };
}

/** @param {unknown} value @returns {value is string} */
function isOrderId(value) {
  return typeof value === "string" && /^\P{C}{1,200}$/u.test(value); // No control characters.
}

/** @param {unknown} amount A number, or a string such as "12.50". */
function toCents(amount) {
  if (typeof amount !== "number" && typeof amount !== "string") return undefined;
  // With more digits than these, the refund would be a rounded amount, not the one asked for.
  if (!/^\d{1,13}(\.\d{1,2}0*)?$/.test(String(amount))) return undefined;
  return Math.round(Number(amount) * 100);
}

const skills = new Map([
  ["order_status", orderStatus],
  ["request_refund", requestRefund],
]);

/** @param {Envelope} envelope @returns {Promise<Answer>} */
async function answer(envelope) {
  const skill = skills.get(envelope.skill);
  return skill ? skill(envelope) : { status: "rejected", message: "We do not offer that." };
}

/** @param {object} notice Says that a review opened, or was decided. */
async function takeNotice(notice) {
  console.log(`Notice: ${JSON.stringify(notice)}`); // Tell your reviewers here.
  return {};
}

// ---- Verification: only Front Door gets in ----

const TOLERANCE_SECONDS = 5 * 60;

/** While you rotate a secret, its variable may hold both, with a space between them. */
function readKeys(secrets = "") {
  return secrets
    .split(/\s+/)
    .map((secret) => Buffer.from(secret.replace(/^whsec_/, ""), "base64"))
    .filter((key) => key.length > 0);
}

// Each kind has its own secret, so that whoever can sign a notice cannot ask for a refund.
const keys = {
  task: readKeys(process.env.FRONTDOOR_WEBHOOK_SECRET),
  notice: readKeys(process.env.FRONTDOOR_NOTICE_SECRET),
};
if (keys.task.length === 0) {
  console.error("Set FRONTDOOR_WEBHOOK_SECRET. `frontdoor mock secrets` prints one to try.");
  process.exit(1);
}

/**
 * @typedef {"task" | "notice"} Kind
 * @typedef {import("node:http").IncomingHttpHeaders} Headers
 */

/**
 * @param {Kind} kind
 * @param {Headers} headers
 * @param {Buffer} body The bytes as they arrived. Parsed and written again, they would not match.
 */
function isGenuine(kind, headers, body) {
  const { "webhook-id": id, "webhook-timestamp": time, "webhook-signature": signatures } = headers;
  if (!id || typeof time !== "string" || typeof signatures !== "string") return false;
  if (!/^\d+$/.test(time)) return false;
  if (Math.abs(Date.now() / 1000 - Number(time)) > TOLERANCE_SECONDS) return false;
  const offered = signatures.split(" ").map((signature) => Buffer.from(signature));
  return keys[kind].some((key) => {
    const digest = createHmac("sha256", key).update(`${id}.${time}.`).update(body).digest("base64");
    const expected = Buffer.from(`v1,${digest}`);
    return offered.some((one) => one.length === expected.length && timingSafeEqual(one, expected));
  });
}

// ---- The database ----

/**
 * Runs one statement and gives its rows. What you put in ${} is passed as a value, never as SQL.
 * @typedef {string | number | null} Value
 * @typedef {(text: TemplateStringsArray, ...values: Value[]) => Promise<any[]>} Sql
 */

/** @returns {Sql} */
function openDatabase() {
  const sqlite = /** @type {any} */ (process.getBuiltinModule?.("node:sqlite"));
  if (!sqlite) return openWithProgram();
  const database = new sqlite.DatabaseSync("shop.db");
  return async (text, ...values) => database.prepare(text.join("?")).all(...values);
}

/**
 * Stands in for node:sqlite. On Node 22.13 or later you can delete it.
 * @returns {Sql}
 */
function openWithProgram() {
  // With 2>&1, a statement's error arrives in the place of its rows.
  const child = spawn(`sqlite3 -batch -json -init ${devNull} shop.db 2>&1`, { shell: true });
  /** @type {((reply: string) => void)[]} */
  const waiting = [];
  let unread = "";
  child.stdout.setEncoding("utf8").on("data", (chunk) => {
    const replies = (unread + chunk).split(/(?<=^|\n)END\r?\n/);
    unread = replies.pop() ?? "";
    for (const reply of replies) waiting.shift()?.(reply);
  });
  child.stdin.on("error", () => {}); // "close" follows, and says more.
  child.on("close", () => {
    console.error(`${unread}sqlite3 is missing or has stopped. Node before 22.13 needs it.`);
    process.exit(1);
  });
  /** @param {Value} value Text goes as hex, so that nothing in it can end the string. */
  function quote(value) {
    if (typeof value === "string") return `CAST(x'${Buffer.from(value).toString("hex")}' AS TEXT)`;
    return value === null ? "NULL" : `(${Number(value)})`;
  }
  return async (text, ...values) => {
    child.stdin.write(`${String.raw({ raw: text }, ...values.map(quote))}\n;\n.print END\n`);
    const reply = await new Promise((resolve) => waiting.push(resolve));
    if (reply && !reply.startsWith("[")) throw new Error(reply);
    return JSON.parse(reply || "[]");
  };
}

const sql = openDatabase();
await sql`PRAGMA busy_timeout = 5000`; // Wait for another process that is writing.
// WAL lets others read while we write. The file remembers it, so if this fails because a second
// process is setting it too, nothing is lost.
await sql`PRAGMA journal_mode = WAL`.catch(() => {});
await sql`PRAGMA synchronous = FULL`; // What we have answered survives a power cut.
await sql`CREATE TABLE IF NOT EXISTS refunds (
  id TEXT PRIMARY KEY,
  order_id TEXT NOT NULL,
  cents INTEGER NOT NULL
)`;
await sql`CREATE TABLE IF NOT EXISTS answers (
  kind TEXT NOT NULL,
  webhook_id TEXT NOT NULL,
  json TEXT NOT NULL,
  answered_at TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
  PRIMARY KEY (kind, webhook_id)
)`;
await sql`CREATE INDEX IF NOT EXISTS answers_by_age ON answers (answered_at)`;

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/** @param {() => Promise<string>} work Starts when the transactions before it have ended. */
function transaction(work) {
  const result = queue.then(async () => {
    await sql`BEGIN IMMEDIATE`; // Takes the write lock now, so other processes wait too.
    try {
      const json = await work();
      await sql`COMMIT`;
      return json;
    } catch (error) {
      await sql`ROLLBACK`.catch(() => {}); // After some errors, SQLite has done so already.
      throw error;
    }
  });
  queue = result.catch(() => {});
  return result;
}

// ---- Deduplication: a retry gets the first answer, and does not act again ----

/** @param {Kind} kind @param {string} id @param {() => Promise<object>} act */
function once(kind, id, act) {
  return transaction(async () => {
    const [first] = await sql`SELECT json FROM answers WHERE kind = ${kind} AND webhook_id = ${id}`;
    if (first) return first.json;
    const json = JSON.stringify(await act());
    await sql`INSERT INTO answers (kind, webhook_id, json) VALUES (${kind}, ${id}, ${json})`;
    await sql`DELETE FROM answers WHERE answered_at < datetime('now', '-1 day')`;
    return json;
  });
}

/**
 * @param {Kind} kind
 * @param {Headers} headers
 * @param {Buffer} body
 * @returns {Promise<[status: number, json: string]>}
 */
async function receive(kind, headers, body) {
  // An id is remembered only after this, so a forgery cannot use up a real one.
  if (!isGenuine(kind, headers, body)) return [401, '{"error":"bad signature or timestamp"}'];
  let message;
  try {
    message = JSON.parse(body.toString());
  } catch {
    return [400, '{"error":"the body is not JSON"}'];
  }
  const act = kind === "task" ? answer : takeNotice;
  return [200, await once(kind, String(headers["webhook-id"]), () => act(message))];
}

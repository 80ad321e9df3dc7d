// Visits the console at CONSOLE_LINK with Chromium, as a developer and a reviewer would.
// The argument says how to run frontdoor against the same mock: {"program", "env"}.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { chromium } from "playwright-core";

const MARKUP = `<img src=x onerror="document.title='run'"><b>bold</b>`;
const link = process.env.CONSOLE_LINK ?? "";
/** @type {{ program: string, env: Record<string, string> }} */
const { program, env } = JSON.parse(process.argv[2]);

/** @type {(words: string, ...more: string[]) => string} */
const frontdoor = (words, ...more) =>
  execFileSync(program, [...words.split(" "), ...more], { env, encoding: "utf8" });

/** @type {(...more: string[]) => string} */
function holdRefund(...more) {
  const send = "send --sign --async -o json --skill request_refund orderId=PO-1 amount:=900";
  return JSON.parse(frontdoor(send, ...more)).task.id;
}

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
  args: [
    "--disable-background-networking",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
  ],
});
const context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"] });
context.setDefaultTimeout(60_000);
const page = await context.newPage();
/** @type {string[]} */
const complaints = [];
page.on("pageerror", (error) => complaints.push(error.message));
page.on("console", (line) => line.type() === "error" && complaints.push(line.text()));

/** @type {(text: string) => Promise<void>} */
const sees = (text) => page.getByText(text).first().waitFor();
/** @type {(name: string) => Promise<void>} */
const press = (name) => page.getByRole("button", { name, exact: true }).click();
/** @type {(name: string) => Promise<void>} */
const follow = (name) => page.getByRole("link", { name }).first().click();
/** @type {(count: number) => Promise<void>} */
const pendingReaches = (count) => page.locator(".count", { hasText: `${count}` }).waitFor();
const note = page.getByLabel("Note for the calling agent");

async function watchATaskArrive() {
  await page.goto(link);
  assert.equal(new URL(page.url()).search, "", "the code leaves the address bar");
  await sees("No tasks yet");
  holdRefund("--text", MARKUP, "--agent-name", MARKUP);
  await sees("In review: 900 USD");

  await page.keyboard.press("j");
  frontdoor("send --skill request_quote origin=Toledo");
  await sees("Missing required fields");
  assert.deepEqual(await page.locator(".rows a").allInnerTexts(), [
    "request_quote",
    "request_refund",
  ]);
  assert.equal(await page.locator(":focus").innerText(), "request_refund");
  await page.keyboard.press("Enter");
}

async function readTheTimeline() {
  await sees("Rule reviewAmountOver");
  assert.deepEqual(await page.locator(".timeline h3").allInnerTexts(), [
    "Sent message 1",
    "Checked the caller: agent.frontdoor.test",
    "Rule reviewAmountOver: held for review",
    "Told the calling agent",
  ]);
  assert.equal(await page.locator("blockquote").first().innerText(), MARKUP);
  assert.equal(await page.locator("main img").count(), 0);
}

async function approveWhileOthersArrive() {
  await follow("Review it");
  await page.getByLabel("Your name").press("Enter");
  await note.pressSequentially("Half a");
  const other = holdRefund();
  await pendingReaches(2);
  await page.keyboard.type(" note");
  assert.equal(await note.inputValue(), "Half a note");
  await press("Approve");
  await sees("The task is completed");
  assert.match(await page.locator("#decision").innerText(), /approved[\s\S]*Half a note/);
  return other;
}

async function replayAndCopy() {
  await press("Replay");
  await sees("The answer equals the recorded one");
  await page.getByText("Attempt 1").first().click();
  holdRefund();
  await pendingReaches(2);
  assert.equal(await page.locator("details[open]").count(), 1, "an update leaves details open");
  await page.getByRole("button", { name: "Copy as capture" }).first().click();
  await sees("Copied");
  const input = String(await page.evaluate("navigator.clipboard.readText()"));
  execFileSync(program, ["webhook", "verify", "-"], { env, input });
}

/** @type {(task: string) => Promise<void>} */
async function comeFromAnotherSiteAndLoseARace(task) {
  const { id } = JSON.parse(frontdoor(`review show ${task} -o json`)).review;
  const chat = createServer((_, response) => {
    response.setHeader("Content-Type", "text/html");
    response.end(
      `<link rel="icon" href="data:,"><a href="${new URL(`/console/reviews/${id}`, link)}">notice</a>`,
    );
  });
  await once(chat.listen(0, "127.0.0.1").unref(), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (chat.address());
  // To a browser, localhost and 127.0.0.1 are different sites.
  await page.goto(`http://localhost:${port}/`);
  await follow("notice");
  await note.fill("Still here");
  frontdoor(`review reject ${task} --reviewer terminal`);
  await sees("The task is rejected");
  assert.equal(await note.inputValue(), "Still here");
  assert.equal(await page.getByRole("button", { name: "Approve" }).count(), 0);
}

async function sendASampleAndFilter() {
  await follow("Skills");
  await follow("Send a request");
  await page.getByLabel("Fields").fill('{"orderId": "PO-FORM"}');
  await press("Send");
  await sees("Answered completed");
  await follow("Tasks");
  await page.getByLabel("State").selectOption("rejected");
  await page.locator(".rows tbody tr").nth(1).waitFor({ state: "detached" });
  assert.deepEqual(await page.locator(".rows .badge").allInnerTexts(), ["rejected"]);
}

/** @type {(width: number) => Promise<void>} */
async function fitAWindow(width) {
  await page.setViewportSize({ width, height: 700 });
  for (const name of ["request_refund", "Open the review", "Reviews", "Skills", "Tasks"]) {
    await follow(name);
    await page.waitForLoadState();
    const spill = await page.evaluate("document.documentElement.scrollWidth - innerWidth");
    assert.ok(Number(spill) <= 0, `${page.url()} is ${spill} pixels too wide`);
    const cut = await page
      .locator("td, th")
      .evaluateAll((cells) => cells.filter((cell) => cell.scrollWidth > cell.clientWidth).length);
    assert.equal(cut, 0, `${page.url()} cuts a column at ${width} pixels`);
  }
}

async function stayThroughAReset() {
  await follow("Reviews");
  await follow("request_refund");
  await note.fill("Typed before");
  await page.reload();
  assert.equal(await note.inputValue(), "Typed before");
  frontdoor("mock reset");
  await sees("This record no longer exists");
  assert.equal(await page.locator("#live").innerText(), "Deleted");
  await press("Approve");
  await sees("Nothing was decided");
  assert.equal(await page.getByLabel("Your note").inputValue(), "Typed before");
}

try {
  await watchATaskArrive();
  await readTheTimeline();
  const other = await approveWhileOthersArrive();
  await replayAndCopy();
  await comeFromAnotherSiteAndLoseARace(other);
  await sendASampleAndFilter();
  for (const width of [320, 920, 1080]) {
    await fitAWindow(width);
    await page.goto(new URL("/console?state=rejected", link).href);
  }
  assert.deepEqual(complaints, []);
  await stayThroughAReset();
} finally {
  await browser.close();
}

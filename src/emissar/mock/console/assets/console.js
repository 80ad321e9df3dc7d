// Keeps the page live, and adds copying and a few keys. Every page also works without it.

const POLL_MILLIS = 1000;
const LABELS = {
  live: "Live",
  paused: "Paused",
  stopped: "Mock stopped",
  locked: "Link expired",
  gone: "Deleted",
};
/** Why what the page shows can no longer be trusted. */
const STALE = new Map([
  ["stopped", "The mock is not answering, so this page may be out of date."],
  ["locked", "The mock has restarted. Reload this page, and paste the new link that it printed."],
  ["gone", "This record no longer exists: the mock was reset. The page shows it as it was."],
]);

const indicator = /** @type {HTMLButtonElement} */ (document.getElementById("live"));
const banner = /** @type {HTMLElement} */ (document.getElementById("stale"));
let revision = document.body.dataset.revision ?? "";
let isPaused = false;

/** @type {(state: keyof typeof LABELS) => void} */
function indicate(state) {
  if (indicator.className === state) return;
  indicator.className = state;
  indicator.textContent = LABELS[state];
  indicator.hidden = false;
  banner.textContent = STALE.get(state) ?? "";
  banner.hidden = !STALE.has(state);
}

/** Asks for this page again, unless nothing has changed, and takes over its live parts. */
async function refresh() {
  const asked = location.href;
  try {
    const response = await fetch(asked, { headers: { "If-None-Match": revision } });
    const html = await response.text();
    if (asked !== location.href) return;
    if (response.status === 401) indicate("locked");
    else if (response.status === 404) indicate("gone");
    else indicate(isPaused ? "paused" : "live");
    if (!response.ok) return;
    const fresh = new DOMParser().parseFromString(html, "text/html");
    revision = fresh.body.dataset.revision ?? "";
    document.title = fresh.title;
    for (const part of document.querySelectorAll("[data-live]")) {
      const next = fresh.getElementById(part.id);
      if (next) morph(part, next);
    }
  } catch {
    indicate("stopped");
  }
}

/** @type {(node: Node) => string} */
const key = (node) => `${node.nodeName}#${node instanceof Element ? node.id : ""}`;

/**
 * Makes `old` look like `fresh` without replacing or moving a node that stays, so that focus,
 * selection, typed text and open details are left alone.
 * @type {(old: Node, fresh: Node) => void}
 */
function morph(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (!(old instanceof Element && fresh instanceof Element)) {
    old.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  const left = [...old.childNodes];
  for (const child of [...fresh.childNodes]) {
    // Text is matched only in place, or the space after a new row would pass for a later one.
    const candidates = child instanceof Element ? left : left.slice(0, 1);
    const index = candidates.findIndex((node) => key(node) === key(child));
    if (index < 0) {
      old.insertBefore(child, left[0] ?? null);
      continue;
    }
    left.splice(0, index).forEach(drop);
    morph(/** @type {ChildNode} */ (left.shift()), child);
  }
  left.forEach(drop);
}

/**
 * A row that has the focus stays, also when newer ones push it off the page.
 * @type {(node: ChildNode) => void}
 */
function drop(node) {
  if (!(node instanceof HTMLTableRowElement && node.contains(document.activeElement)))
    node.remove();
}

async function poll() {
  if (!isPaused && !document.hidden) await refresh();
  setTimeout(poll, POLL_MILLIS);
}

/** @type {(button: HTMLElement) => Promise<void>} */
async function copy(button) {
  const source = button.dataset.copy;
  const fetched = async (/** @type {string} */ url) => {
    const response = await fetch(url);
    if (!response.ok) throw new Error(response.statusText);
    return response.text();
  };
  button.dataset.label ??= button.textContent ?? "";
  const label = button.dataset.label;
  try {
    const text = source ? await fetched(source) : button.previousElementSibling?.textContent;
    await navigator.clipboard.writeText(text ?? "");
    button.textContent = "Copied";
  } catch {
    button.textContent = "Not copied";
  }
  setTimeout(() => button.replaceChildren(label), 1500);
}

document.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLElement && "copy" in target.dataset) copy(target);
});

// A filter applies at once, and keeps the focus.
document.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLSelectElement && target.form?.id === "filters")) return;
  const chosen = [...target.form.querySelectorAll("select")].filter(({ value }) => value);
  const url = new URL(target.form.action);
  for (const { name, value } of chosen) url.searchParams.set(name, value);
  history.replaceState(null, "", url);
  revision = "";
  refresh();
});

// A note outlasts a restart of the mock, and the page that asks for its new link.
const note = document.querySelector('textarea[name="note"]');
if (note instanceof HTMLTextAreaElement) {
  note.value ||= sessionStorage.getItem(location.pathname) ?? "";
  note.addEventListener("input", () => sessionStorage.setItem(location.pathname, note.value));
}

// A second click would replay or send twice.
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement && form.method === "post")) return;
  if (indicator.className === "stopped") {
    // The browser's own error page would say nothing of this.
    event.preventDefault();
    const undone = note ? "Nothing was decided, and your note is kept" : "Nothing was sent";
    banner.textContent = `${undone}: the mock is not answering.`;
    return;
  }
  if (form.ariaBusy) event.preventDefault();
  form.ariaBusy = "true";
});
window.addEventListener("pageshow", () => {
  for (const form of document.forms) form.ariaBusy = null;
});

document.addEventListener("keydown", (event) => {
  const isTyping =
    event.target instanceof Element && event.target.matches("input, textarea, select");
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  const links = [...document.querySelectorAll(".rows a")];
  const here = links.findIndex((link) => link.matches(":focus"));
  const targets = {
    j: links[here + 1],
    k: links[here - 1],
    "/": document.querySelector("#find input"),
  };
  const target = new Map(Object.entries(targets)).get(event.key);
  if (!(target instanceof HTMLElement)) return;
  event.preventDefault();
  target.focus();
});

indicator.addEventListener("click", () => {
  if (indicator.className === "locked") return location.reload();
  if (STALE.has(indicator.className)) return;
  isPaused = !isPaused;
  indicate(isPaused ? "paused" : "live");
});

if (revision) {
  indicate("live");
  setTimeout(poll, POLL_MILLIS);
}

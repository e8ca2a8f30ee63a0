import { call, hasToken } from "./api.js";
import { create } from "./create.js";
import { el } from "./dom.js";
import { models } from "./models.js";
import { go, link } from "./place.js";
import { run } from "./run.js";
import { open, viewsFor } from "./views.js";

/** @typedef {import("./api.js").Row} Row */

const POLL_MS = 1000;

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {import("./views.js").View} */
let view = { parts: [] };
let shown = "";
let queue = Promise.resolve();

/** Brings the page in line with the address and the database, one refresh at a time. */
function refresh() {
  queue = queue.then(render).then(
    () => byId("trouble").replaceChildren(),
    (error) => byId("trouble").replaceChildren(error.message),
  );
  return queue;
}

async function render() {
  // A job that has ended has published, so the jobs are read first.
  const jobs = await call(hasToken() ? "jobs" : "demos");
  const listed = await call("models");
  byId("database").textContent ||= (await call("database")).title;
  /** @type {Row[]} */
  const rows = listed.rows;
  const asked = new URLSearchParams(location.search);
  const model = asked.get("model") ?? rows[0]?.model;
  const own = rows.filter((row) => row.model === model);
  const page = asked.get("view") ?? (own.some((row) => row.status === "ready") ? "try" : "training");

  /** @type {Row[]} */
  const versions = own.length === 0 || page === "models" || page === "new" ? [] : (await call("versions", model)).rows;
  const version = choose(versions, asked.get("version"), page);
  const about = version && { model, version: version.version };
  const card = about && (await cardOf(about, version));
  const views = viewsFor(card?.task ?? own[0]?.task);
  const isOfModel = model !== undefined && page !== "models" && page !== "new";
  const name = !isOfModel
    ? page === "new"
      ? page
      : "models"
    : views.some(([key]) => key === page)
      ? page
      : views[0][0];

  const wanted = JSON.stringify([name, isOfModel && model, card && cardKey]);
  if (wanted !== shown) {
    view = card ? open(name, card) : name === "new" ? create(jobs) : isOfModel ? run(model) : models();
    shown = wanted;
    const hadFocus = byId("view").contains(document.activeElement);
    byId("view").replaceChildren(...view.parts);
    if (hadFocus) byId("view").focus({ preventScroll: true });
  }
  document.title = isOfModel ? `${model} · sqlgrad studio` : "sqlgrad studio";
  byId("bar").hidden = model === undefined;
  const names = [...new Set([...rows.map((row) => row.model), ...(isOfModel ? [model] : [])])];
  offer(
    "model",
    [...(isOfModel ? [] : [["", "Choose a model"]]), ...names.map((text) => [text, text])],
    isOfModel ? model : "",
    (other) => go({ model: other, view: isOfModel && own.length > 0 ? name : "try" }),
  );
  offer("version", versions.map(describe), String(version?.version), (other) =>
    go({ model, view: name, version: other }),
  );
  const kept = asked.has("version") && about;
  showTabs(isOfModel ? views.map(([key, { title }]) => [link({ model, view: key, ...kept }), title]) : []);
  for (const tab of document.querySelectorAll("nav a"))
    tab.ariaCurrent =
      new URLSearchParams(/** @type {HTMLAnchorElement} */ (tab).search).get("view") === name ? "page" : null;
  view.update?.({ listed, jobs, version, isNewest: version === versions[0] });
}

/**
 * Unless one is asked for, Training follows the run and the others show what is published.
 * @param {Row[]} versions @param {string | null} asked @param {string} page
 * @returns {Row | undefined}
 */
function choose(versions, asked, page) {
  const unfinished = versions.find(({ status }) => status === "training" || status === "interrupted");
  const published = versions.find(({ status }) => status === "ready");
  return (
    versions.find(({ version }) => String(version) === asked) ??
    (page === "training" ? (unfinished ?? published) : (published ?? unfinished))
  );
}

let cardKey = "";
/** @type {Row} */
let lastCard = {};

/** A card changes only with what the key holds. @param {{model: string, version: number}} about @param {Row} version */
async function cardOf(about, { status, created_at, threshold }) {
  const key = JSON.stringify([about, created_at, threshold, status === "ready", status === "previous"]);
  if (key !== cardKey) [lastCard] = (await call("version/card", about)).rows;
  cardKey = key;
  return lastCard;
}

/** @param {Row} row */
const describe = ({ version, status }) => [
  String(version),
  `Version ${version}, ${status === "ready" ? "published" : status}`,
];

/**
 * Leaves a menu alone unless it has changed, since the user may have it open.
 * @param {string} id @param {string[][]} options @param {string} value @param {(value: string) => void} chosen
 */
function offer(id, options, value, chosen) {
  const menu = /** @type {HTMLSelectElement} */ (byId(id));
  const state = JSON.stringify([options, value]);
  if (menu.dataset.state !== state)
    menu.replaceChildren(...options.map(([key, text]) => new Option(text, key, false, key === value)));
  Object.assign(menu, { hidden: options.length === 0, onchange: () => menu.value && chosen(menu.value) });
  menu.dataset.state = state;
}

/** @param {string[][]} tabs */
function showTabs(tabs) {
  const state = JSON.stringify(tabs);
  if (byId("views").dataset.state !== state)
    byId("views").replaceChildren(...tabs.map(([href, title]) => el("a", { href }, title)));
  byId("views").dataset.state = state;
}

/** @param {string} theme */
function setTheme(theme) {
  document.documentElement.style.colorScheme = theme;
  localStorage.setItem("theme", theme);
}

async function poll() {
  if (!document.hidden || !shown) await refresh();
  setTimeout(poll, POLL_MS);
}

setTheme(localStorage.getItem("theme") ?? "");
byId("theme").onclick = () => {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  setTheme(localStorage.getItem("theme") ? "" : system === "dark" ? "light" : "dark");
};
addEventListener("click", (event) => {
  if (event.target instanceof HTMLAnchorElement && event.target.search && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    go(event.target.search);
  }
});
addEventListener("popstate", refresh);
poll();

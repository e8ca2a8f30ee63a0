import { call } from "./api.js";
import { digits } from "./digits.js";
import { el, note } from "./dom.js";
import { form } from "./form.js";
import { language } from "./language.js";
import { models } from "./models.js";
import { training } from "./training.js";

/**
 * @typedef {object} View
 * @property {Node[]} parts
 * @property {(listed: import("./api.js").Answer, demos: import("./api.js").Demo[]) => void} [update] on every poll
 */

const VIEWS = { try: "Try it", training: "Training", models: "All models" };
const POLL_MS = 1000;

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const chooser = /** @type {HTMLSelectElement} */ (byId("model"));

/** @type {View} */
let view = { parts: [] };
let [shown, listedNames] = ["", ""];
let queue = Promise.resolve();

/** @param {string} model @param {string} name */
function link(model, name) {
  return `?${new URLSearchParams({ model, view: name })}`;
}

/** @param {string} address */
function go(address) {
  history.pushState(null, "", address);
  refresh();
}

/** Brings the page in line with the address and the database, one refresh at a time. */
function refresh() {
  queue = queue.then(render).then(
    () => byId("trouble").replaceChildren(),
    (error) => byId("trouble").replaceChildren(error.message),
  );
  return queue;
}

async function render() {
  const [listed, demos] = await Promise.all([call("models"), call("demos")]);
  /** @type {import("./api.js").Row[]} */
  const rows = listed.rows;
  const names = [...new Set(rows.map((row) => row.model))];
  const asked = new URLSearchParams(location.search);
  const model = asked.get("model") ?? names[0] ?? "";
  const ready = rows.find((row) => row.model === model && row.status === "ready");
  const name =
    names.length === 0
      ? "models"
      : (Object.keys(VIEWS).find((key) => key === asked.get("view")) ?? (ready ? "try" : "training"));

  if (JSON.stringify(names) !== listedNames) chooser.replaceChildren(...names.map((text) => new Option(text, text)));
  listedNames = JSON.stringify(names);
  chooser.hidden = byId("views").hidden = names.length === 0;

  // A view is made again when its model is replaced, but not while a replacement trains.
  const wanted = JSON.stringify(name === "models" ? [name] : [name, model, names.includes(model), ready]);
  if (wanted !== shown) {
    view = await open(name, model, names.includes(model), Boolean(ready));
    shown = wanted;
    byId("view").replaceChildren(...view.parts);
  }
  showPlace(model, name);
  view.update?.(listed, demos);
}

/**
 * @param {string} name @param {string} model @param {boolean} exists @param {boolean} ready
 * @returns {Promise<View>}
 */
async function open(name, model, exists, ready) {
  if (name === "models") return models(link, go);
  if (!exists) return { parts: [note(`There is no model “${model}” yet.`)] };
  const [card] = (await call("card", model)).rows;
  if (name === "training") return training(card);
  if (!ready) return { parts: [note("This model can be tried when it has finished training.")] };
  if (card.task === "language") return language(card);
  return card.input_scale !== null && card.shape.startsWith("784-") ? digits(card) : form(card);
}

/** @param {string} model @param {string} name */
function showPlace(model, name) {
  document.title = model ? `${model} · sqlgrad studio` : "sqlgrad studio";
  if (chooser.dataset.place !== link(model, name) + listedNames) chooser.value = model;
  chooser.dataset.place = link(model, name) + listedNames;
  chooser.onchange = () => go(link(chooser.value, name === "models" ? "try" : name));
  Object.keys(VIEWS).forEach((key, i) => {
    Object.assign(byId("views").children[i], { href: link(model, key), ariaCurrent: key === name ? "page" : null });
  });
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

byId("views").append(...Object.values(VIEWS).map((title) => el("a", {}, title)));
setTheme(localStorage.getItem("theme") ?? "");
byId("theme").onclick = () => {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  setTheme(localStorage.getItem("theme") ? "" : system === "dark" ? "light" : "dark");
};
addEventListener("click", (event) => {
  if (event.target instanceof HTMLAnchorElement && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    go(event.target.search);
  }
});
addEventListener("popstate", refresh);
poll();

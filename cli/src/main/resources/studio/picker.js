import { action, NO_TOKEN } from "./action.js";
import { call, hasToken, upload } from "./api.js";
import { el, failure, field, menu, note } from "./dom.js";

/** @typedef {{name: string, request: Record<string, string | boolean>}} Source */

/** Settles what a file leaves open. @type {[name: string, title: string, choices: (string | string[])[]][]} */
const FILE_OPTIONS = [
  ["encoding", "Encoding", ["UTF-8", "windows-1252", "windows-1250", "windows-1251", "UTF-16", "Shift_JIS", "GBK"]],
  ["delimiter", "Delimiter", [",", ";", "tab", "|"]],
  ["decimal", "Decimal mark", ["point", "comma"]],
  ["date_order", "Date order", ["dmy", "mdy", "ymd"]],
  [
    "header",
    "Header",
    [
      ["true", "yes"],
      ["false", "no"],
    ],
  ],
];

/** The source that was last chosen anywhere. @type {Source | undefined} */
let last;

/**
 * Lets the user choose a table or drop a file.
 * @param {(source: Source | undefined) => void} changed
 * @param {{model?: string, files?: boolean}} [options] a model's own table is offered first
 */
export function picker(changed, { model, files = true } = {}) {
  if (!hasToken()) return note(NO_TOKEN);
  const tables = menu([["", "Choose…"]]);
  const chooser = el("input", { type: "file", onchange: () => receive(chooser.files?.[0]) });
  const status = el("div", { role: "status" });
  const settings = FILE_OPTIONS.map(([, , choices]) => menu([["", "default"], ...choices]));
  const sheet = el("input", { placeholder: "the first" });
  const into = el("input", { autocapitalize: "off", oninput: () => load.changed() });
  /** @type {Source | undefined} */
  let chosen;
  let turn = 0;

  const load = action(
    "Load it into a table",
    () =>
      chosen?.request.file && into.value
        ? ["load", undefined, { ...chosen.request, into: into.value }]
        : "Name the table.",
    { done: () => list(into.value) },
  );
  const ofFile = el(
    "details",
    { hidden: true },
    el("summary", {}, "How to read the file, or keep it as a table"),
    el(
      "div",
      { className: "fields", onchange: () => chosen && choose(asRead(chosen.name, chosen.request.file)) },
      ...FILE_OPTIONS.map(([, title], i) => field(title, settings[i])),
      field("Sheet", sheet),
    ),
    field("New table", into),
    load.element,
  );

  /** @param {string} name @param {string | boolean} file @returns {Source} */
  function asRead(name, file) {
    const given = [...FILE_OPTIONS.map(([key], i) => [key, settings[i].value]), ["sheet", sheet.value]].filter(
      ([, value]) => value,
    );
    return {
      name,
      request: {
        file,
        ...Object.fromEntries(given.map(([key, value]) => [key, key === "header" ? value === "true" : value])),
      },
    };
  }

  /** @param {Source | undefined} source */
  function choose(source) {
    turn++;
    chosen = source;
    last = source ?? last;
    const isFile = Boolean(source?.request.file);
    tables.value = String(source?.request.table ?? "");
    ofFile.hidden = !isFile;
    FILE_OPTIONS.forEach(([key], i) => {
      settings[i].value = String(source?.request[key] ?? "");
    });
    sheet.value = String(source?.request.sheet ?? "");
    status.replaceChildren(isFile ? note(`Reading the file ${source?.name}.`) : "");
    into.value ||= isFile && source ? stem(source) : "";
    load.changed();
    changed(source);
  }

  /** @param {File | undefined} file */
  async function receive(file) {
    if (!file) return;
    choose(undefined);
    const mine = turn;
    into.value = "";
    status.replaceChildren(note(`Sending ${file.name}…`));
    await upload(file).then(
      (id) => mine === turn && choose({ name: file.name, request: { file: id } }),
      (error) => status.replaceChildren(failure(error.message)),
    );
    chooser.value = "";
  }

  /** @param {string} [loaded] a table that was just made */
  async function list(loaded) {
    const mine = turn;
    const answer = await call("tables", model).catch((error) => status.replaceChildren(failure(error.message)));
    if (!answer) return;
    /** @type {string[]} */
    const names = answer.tables;
    tables.replaceChildren(tables.options[0], ...names.map((name) => new Option(name, name)));
    if (mine !== turn) return;
    const bare = (/** @type {string} */ name) => `.${name.replaceAll('"', "").toLowerCase()}`;
    const table = loaded
      ? names.find((name) => bare(name).endsWith(bare(loaded)))
      : answer.trained_on || last?.request.table;
    if (names.includes(table)) choose({ name: table, request: { table } });
    else if (files && last?.request.file) choose(last);
  }

  tables.onchange = () => choose(tables.value ? { name: tables.value, request: { table: tables.value } } : undefined);
  const zone = el("div", { className: "drop" }, field("Or drop a file here", chooser));
  zone.ondragover = (event) => event.preventDefault();
  zone.ondrop = (event) => {
    event.preventDefault();
    receive(event.dataTransfer?.files[0]);
  };
  list();
  return el(
    "div",
    { className: "picker" },
    el("div", { className: "row" }, field("Table or view", tables), files && zone),
    status,
    ofFile,
  );
}

/** A plain name for something that is made from a source. @param {Source} source */
export function stem({ name, request }) {
  const own = request.file ? name.replace(/\..*/, "") : name.replace(/^.*\./, "");
  return (
    own
      .toLowerCase()
      .replace(/[^a-z0-9]+/g, "_")
      .replace(/^_|_$/g, "") || "data"
  );
}

import { action } from "./action.js";
import { button, card, check, el, field, menu, note } from "./dom.js";
import { table } from "./figures.js";
import { Panel } from "./panel.js";
import { picker, stem } from "./picker.js";
import { go } from "./place.js";
import { sources } from "./run.js";

const GOALS = [
  ["", "Predict a column"],
  ["classify", "Predict a column, as classes"],
  ["regress", "Predict a column, as a number"],
  ["anomaly", "Find odd rows"],
  ["language", "Model a column of text or SQL"],
];
const OVERRIDES = [["", "as found"], "number", "category", "text", "date", ["exclude", "left out"]];
const SETTINGS = [
  ["hidden", "Hidden layers, such as 64,32"],
  ["epochs", "Epochs"],
  ["validation", "Share to hold out"],
  ["threshold", "Threshold, or f1"],
  ["interval", "Interval, such as 0.9"],
];

/** What was typed stays while the user looks at other views. @type {import("./views.js").View | undefined} */
let unsent;

/** The model that it was last sent for. It stays until that has been trained. */
let sent = "";

/** From a table or a file to a run. @param {import("./api.js").Job[]} jobs */
export function create(jobs) {
  if (jobs.some(({ model, state }) => model === sent && state === "done")) [unsent, sent] = [undefined, ""];
  unsent ??= build();
  return unsent;
}

/** @returns {import("./views.js").View} */
function build() {
  /** @type {import("./picker.js").Source | undefined} */
  let source;
  /** What the user wants a column taken for. @type {Map<string, string>} */
  const overrides = new Map();
  const goal = menu(GOALS);
  const target = menu([]);
  const targetField = field("Column", target);
  const name = el("input", { autocapitalize: "off" });
  const replace = el("input", { type: "checkbox" });
  const settings = SETTINGS.map(() => el("input", { placeholder: "default", autocapitalize: "off" }));
  let suggested = "";
  /** @type {string[]} */
  let taken = [];

  /** The request, or else what the user has yet to do. */
  function request() {
    if (!source) return "Choose a table or a file.";
    if (goal.value !== "anomaly" && !target.value) return "Choose the column to learn.";
    const changed =
      goal.value === "language" ? [] : [...overrides].filter(([column, kind]) => kind && column !== target.value);
    const exclude = changed.filter(([, kind]) => kind === "exclude").map(([column]) => column);
    const kind = changed.filter(([, kind]) => kind !== "exclude").map((pair) => pair.join("="));
    return {
      ...source.request,
      ...(goal.value === "language" ? { text: target.value } : goal.value && { task: goal.value }),
      ...(goal.value !== "language" && goal.value !== "anomaly" && { target: target.value }),
      ...(exclude.length > 0 && { exclude }),
      ...(kind.length > 0 && { kind }),
      ...Object.fromEntries(SETTINGS.map(([key], i) => [key, settings[i].value.trim()]).filter(([, value]) => value)),
    };
  }

  const head = new Panel(
    "head",
    "1. Rows to learn from",
    12,
    (rows) => {
      const columns = Object.keys(rows[0] ?? {});
      offer(columns);
      return [
        rows.length === 0
          ? note("It has no rows.")
          : table(
              rows,
              columns.map((key) => [key, key, brief]),
            ),
      ];
    },
    picker((chosen) => {
      source = chosen;
      overrides.clear();
      offer([]);
      head.say(note(""));
      if (!chosen) return;
      if (name.value === suggested) name.value = stem(chosen);
      suggested = stem(chosen);
      head.ask("head", undefined, chosen.request);
    }),
  );

  let wanted = "";
  /** @param {string[]} columns */
  function offer(columns) {
    wanted = target.value || wanted;
    target.replaceChildren(
      new Option("Choose…", ""),
      ...columns.map((column) => new Option(column, column, false, column === wanted)),
    );
    preview();
  }

  /** @param {string} column */
  function override(column) {
    const choice = menu(OVERRIDES, overrides.get(column));
    choice.ariaLabel = `What to take ${column} for`;
    choice.onchange = () => {
      overrides.set(column, choice.value);
      preview();
    };
    return choice;
  }

  // A change that is refused takes the table of columns away, and with it the way to change back.
  const undo = el(
    "p",
    {},
    button("Take every column as found", () => {
      overrides.clear();
      preview();
    }),
  );
  const plan = new Panel(
    "plan",
    "2. What to learn",
    12,
    (rows) => {
      // A column that is left out may not be listed, and must stay within reach.
      const others = [...overrides.keys()].filter(
        (column) => column !== target.value && !rows.some((row) => row.column === column),
      );
      const all = [...rows, ...others.map((column) => ({ column, used_as: "unused", inputs: 0, reason: "left out" }))];
      return [
        all.length > 0 &&
          table(
            all.map((row) => ({ ...row, override: row.column })),
            [
              ["column", "Column"],
              ["used_as", "Taken for"],
              ["override", "Change", override],
              ["inputs", "Inputs"],
              ["reason", "Why"],
            ],
          ),
      ];
    },
    el("div", { className: "row", onchange: preview }, field("Goal", goal), targetField),
    undo,
  );

  function preview() {
    undo.hidden = ![...overrides.values()].some(Boolean);
    targetField.hidden = goal.value === "anomaly";
    const asked = request();
    if (typeof asked === "string") plan.say(note(asked));
    else plan.ask("plan", undefined, asked);
    train.changed();
  }

  const train = action(
    "Train",
    () => {
      const asked = request();
      if (typeof asked === "string") return asked;
      if (plan.element.ariaBusy !== "true" && plan.element.querySelector(".error"))
        return "First mend what step 2 refuses.";
      if (taken.includes(name.value.trim()) && !replace.checked)
        return "A model has that name. Choose another, or replace it.";
      return name.value.trim()
        ? ["train", name.value.trim(), { ...asked, ...(replace.checked && { replace: true }) }]
        : "Name the model.";
    },
    {
      done: () => {
        sent = name.value.trim();
        sources.set(name.value.trim(), source?.request ?? {});
        go({ model: name.value.trim(), view: "training" });
      },
    },
  );
  name.oninput = replace.onchange = train.changed;
  const start = card(
    "start",
    "3. Train",
    12,
    el("div", { className: "row" }, field("Name of the model", name), check("Replace a model of that name", replace)),
    el(
      "details",
      {},
      el("summary", {}, "Options"),
      el(
        "div",
        { className: "fields", onchange: preview },
        ...SETTINGS.map(([, title], i) => field(title, settings[i])),
      ),
    ),
    train.element,
  );
  preview();
  return {
    parts: [head.element, plan.element, start],
    update({ listed }) {
      taken = listed.rows.map(({ model }) => model);
    },
  };
}

/** @param {unknown} value */
const brief = (value) => String(value).replace(/^(.{60}).+/su, "$1…");

import { call } from "./api.js";
import { diagram } from "./diagram.js";
import { button, el, failure, field, menu, note } from "./dom.js";
import { table } from "./figures.js";
import { Panel } from "./panel.js";
import { rowForm } from "./row.js";
import { stages } from "./stages.js";
import { Trace } from "./trace.js";

/** @typedef {import("./api.js").Row} Row */

/** @param {number} value */
const digits = (value) =>
  value !== 0 && Math.abs(value) < 0.001 ? value.toExponential(1) : String(Number(value.toPrecision(4)));

/**
 * One training step on one example, stage by stage, with the numbers of nn_trace.
 * @param {Row} own the model's card
 * @returns {import("./views.js").View}
 */
export function step(own) {
  const holder = el("div", { className: "group" });
  Promise.all(["layers", "labels", "inputs"].map((path) => call(path, own.model))).then(
    ([layers, labels, inputs]) => holder.append(...walk(own, layers.rows, labels.rows, inputs.rows)),
    (error) => holder.append(failure(error.message)),
  );
  return { parts: [holder] };
}

/** @param {Row} own @param {Row[]} layers @param {Row[]} labels @param {Row[]} inputs */
function walk(own, layers, labels, inputs) {
  const dense = layers.filter(({ layer }) => layer > 0);
  const first = dense.length < layers.length ? "layer0.output" : "input";
  const all = stages(
    dense.map(({ kind }) => kind.replace("dense_", "")),
    first,
    labels.length > 0,
  );
  const answer =
    labels.length > 0 ? menu(labels.map(({ label }) => label)) : el("input", { type: "number", step: "any", value: 0 });
  const rate = el("input", { type: "number", step: "any", min: 0, value: 0.1 });
  const chooser = menu(all.map(({ title }, i) => [String(i), `${i + 1}. ${title}`]));
  chooser.ariaLabel = "Stage";
  const scene = el("div", { className: "beside" });
  /** @type {import("./row.js").Example | string} */
  let example = "";
  let draw = () => {};

  /** @param {number} by */
  function turn(by) {
    chooser.selectedIndex = Math.min(all.length - 1, Math.max(0, chooser.selectedIndex + by));
    draw();
  }

  /** @param {number} layer @param {number} j */
  function name(layer, j) {
    const isColumn = layer === 0 && first === "input";
    const text = layer === dense.length ? labels[j]?.label : isColumn ? inputs[j]?.column : undefined;
    // Long names mostly differ at their ends.
    return text === undefined ? String(j) : `${j}: ${text.replace(/^(.{6}).{2,}(.{12})$/su, "$1…$2")}`;
  }

  const panel = new Panel(
    "step",
    "One step of training",
    12,
    (rows, { sql }) => {
      const trace = new Trace(rows, first, dense.length);
      draw = () => scene.replaceChildren(...stage(all, chooser.selectedIndex, trace, name, String(sql)));
      draw();
      return [scene];
    },
    el(
      "div",
      { id: "lesson", className: "row", oninput: ask },
      field("The right answer", answer),
      field("Learning rate", rate),
    ),
    el(
      "div",
      { className: "row turns" },
      button("Back", () => turn(-1)),
      chooser,
      button("Next", () => turn(1), "primary"),
    ),
  );

  function ask() {
    if (typeof example === "string") panel.say(failure(example));
    else if (!answer.value || !rate.value) panel.say(failure("Give the right answer and the rate."));
    else panel.ask("trace", own.model, { ...example, label: answer.value, rate: Number(rate.value) });
  }

  chooser.onchange = () => draw();
  const form = rowForm(own, 12, (given, truth) => {
    example = given;
    answer.value = truth ?? answer.value;
    ask();
  });
  return [panel.element, form];
}

/**
 * @param {import("./stages.js").Stage[]} all @param {number} index @param {Trace} trace
 * @param {(layer: number, j: number) => string} name @param {string} sql
 */
function stage(all, index, trace, name, sql) {
  const { title, text, layer, edges, tensors, columns } = all[index];
  const updating = columns.includes("updated");
  const layers = trace.shown.map((units, k) => {
    // A weight's gradient needs the value before it and the error after it.
    const shows = updating && k < layer ? "value" : all.slice(0, index + 1).findLast((past) => past.layer === k)?.shows;
    const errors = trace.rows(`layer${k}.bias`);
    /** @param {Row} unit */
    const amount = (unit) =>
      shows === "value"
        ? unit.value
        : shows === "arriving"
          ? unit.gradient
          : errors.find(({ i }) => i === unit.j)?.gradient;
    const kind = shows === "value" ? "values" : "errors";
    const count = units.length < trace.layers[k].length ? ` (${units.length} of ${trace.layers[k].length})` : "";
    return {
      title: `${k === 0 ? "Input" : `Layer ${k}${shows ? `: ${kind}` : ""}`}${count}`,
      lit: k === layer,
      backward: shows !== undefined && shows !== "value",
      units: units.map((unit) => ({
        name: name(k, unit.j),
        text: shows ? digits(amount(unit)) : "",
        shut: shows === "error" && k < trace.shown.length - 1 && unit.value === 0,
      })),
    };
  });
  const lines = trace.shown.slice(1).flatMap((_, before) =>
    trace.drawn(`layer${before + 1}.weight`).map((row) => ({
      layer: before + 1,
      from: trace.place(before, row.j),
      to: trace.place(before + 1, row.i),
      weight: row.value,
      text: digits(updating ? row.updated : row.value),
      lit: edges === before + 1,
    })),
  );
  /** @type {import("./figures.js").Column[]} */
  const headings = [
    ["tensor", "tensor"],
    ["i", "i"],
    ["j", "j"],
    ...columns.map((key) => /** @type {import("./figures.js").Column} */ ([key, key, digits])),
  ];
  return [
    el("div", { className: "scroll whole", tabIndex: 0 }, diagram(layers, lines)),
    el(
      "div",
      { className: "stage" },
      el("h3", { role: "status" }, title),
      el("p", {}, text),
      table(
        tensors.flatMap((tensor) => trace.drawn(tensor)),
        headings,
      ),
      note("These rows come from:"),
      el("pre", { tabIndex: 0 }, `${sql}\nWHERE tensor IN (${tensors.map((tensor) => `'${tensor}'`).join(", ")})`),
    ),
  ];
}

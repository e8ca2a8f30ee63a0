import { call } from "./api.js";
import { control, vector } from "./controls.js";
import { button, el, failure, field, note } from "./dom.js";
import { Panel } from "./panel.js";
import { picker } from "./picker.js";

/** @typedef {Record<string, import("./controls.js").Value>} Values */
/** @typedef {{row: Record<string, unknown>} | {input: number[]}} Example */

/** What was last in each model's form, with the target of a real row. @type {Map<string, [Values, string?]>} */
const drafts = new Map();

/**
 * A form of a model's columns or, if it knows none, of its input.
 * @param {import("./api.js").Row} card
 * @param {number} span
 * @param {(example: Example | string, truth?: string) => void} changed gets a reason if there is no example
 */
export function rowForm({ model, shape, target_column }, span, changed) {
  const fields = el("div", { className: "fields" });
  const truth = el("p", { className: "note", role: "status" });
  /** @type {import("./api.js").Row[]} */
  let columns = [];

  /** @param {Values} values @param {string} [actual] */
  function fill(values, actual) {
    const names = columns.length > 0 ? columns.map(({ column }) => column) : ["input"];
    const width = Number.parseInt(shape, 10);
    const controls =
      columns.length > 0
        ? columns.map((column) =>
            control(column, Object.hasOwn(values, column.column) ? values[column.column] : undefined),
          )
        : [vector(width, values.input ?? Array(width).fill(1))];
    const remarks = names.map(() => el("small", { className: "remark", role: "status" }));
    let before = "";

    function read() {
      const cells = controls.map((one) => one.read());
      const now = JSON.stringify(cells.map((cell) => (cell === undefined ? {} : cell)));
      if (now === before) return;
      const edited = before !== "";
      before = now;
      if (edited) truth.textContent = "";
      controls.forEach((one, i) => {
        remarks[i].textContent = one.remark?.() ?? "";
      });
      drafts.set(model, [
        Object.fromEntries(names.map((name, i) => [name, cells[i] ?? null])),
        edited ? undefined : actual,
      ]);
      if (cells.includes(undefined)) changed(`${names[cells.indexOf(undefined)]} is unfinished.`);
      else if (columns.length > 0)
        changed(
          { row: Object.fromEntries(names.map((name, i) => [name, exact(cells[i])])) },
          edited ? undefined : actual,
        );
      else changed(Array.isArray(cells[0]) ? { input: cells[0] } : `It takes ${width} numbers.`);
    }

    fields.replaceChildren(...names.map((name, i) => el("div", {}, field(name, controls[i].element), remarks[i])));
    // A date that goes from unfinished to empty fires no input event.
    fields.oninput = fields.onkeyup = fields.onchange = read;
    read();
  }

  /** @type {import("./picker.js").Source | undefined} */
  let source;
  /** @type {Promise<import("./api.js").Answer> | undefined} */
  let examples;
  let next = 0;

  async function loadRow() {
    if (!source) return truth.replaceChildren("Choose a table or a file first.");
    examples ??= call("examples", model, source.request);
    try {
      const { rows } = await examples;
      if (rows.length === 0) return truth.replaceChildren("It has no rows.");
      const place = next++ % rows.length;
      const actual = rows[place][target_column] ?? undefined;
      fill(rows[place], actual);
      truth.textContent = `Row ${place + 1} of ${source.name}${actual === undefined ? "" : `, where ${target_column} is ${actual}`}.`;
    } catch (error) {
      examples = undefined;
      truth.replaceChildren(failure(/** @type {Error} */ (error).message));
    }
  }

  const real = el("details", { id: "real" }, el("summary", {}, "Load a real row"));
  real.ontoggle = () => {
    real.ontoggle = null;
    const chooser = picker(
      (chosen) => {
        [source, examples, next] = [chosen, undefined, 0];
      },
      { model },
    );
    real.append(chooser, el("p", {}, button("Load the next row", loadRow, "primary")));
  };
  const panel = new Panel("fields", "A row", span, (rows) => {
    columns = rows;
    const [values, actual] = drafts.get(model) ?? [{}];
    fill(values, actual);
    return [fields, rows.length > 0 && note("An empty field is a missing value."), truth, rows.length > 0 && real];
  });
  panel.ask("fields", model);
  return panel.element;
}

/** With an exponent, no model takes a number's point for a mark between thousands. @param {unknown} cell */
const exact = (cell) => (typeof cell === "number" ? cell.toExponential() : cell);

import { list } from "./api.js";
import { confusion } from "./confusion.js";
import { el, field, format, note, percent } from "./dom.js";
import { bars } from "./figures.js";
import { Panel } from "./panel.js";

/**
 * A form of a model's columns, its prediction, and what drove that.
 * @param {import("./api.js").Row} card
 * @returns {import("./app.js").View}
 */
export function form({ model, task, target_column, positive, threshold, coverage }) {
  const title = task === "anomaly" ? "Anomaly score" : `Prediction of ${target_column}`;
  const prediction = new Panel("prediction", title, 4, ([row]) => {
    const keys = Object.keys(row);
    const classes = keys.slice(keys.indexOf("prediction")).filter((key) => key.startsWith("probability_"));
    return [
      el("output", { className: "verdict" }, format(task === "anomaly" ? row.anomaly_score : row.prediction)),
      task === "anomaly" && note(row.unusual ? "This row is unusual." : "This row is ordinary."),
      coverage !== null &&
        note(`From ${format(row.prediction_low)} to ${format(row.prediction_high)}, for ${percent(coverage)} of rows.`),
      threshold !== null && task === "classify" && note(`“${positive}” is predicted from ${percent(threshold)} on.`),
      task === "classify" &&
        bars(
          classes.length === 0
            ? [{ label: format(row.prediction), length: row.probability }]
            : classes.map((key) => ({ label: key.replace("probability_", ""), length: row[key] })),
        ),
    ];
  });
  const drivers = new Panel("drivers", "What drove it", 4, (rows) => {
    const largest = Math.abs(rows[0].contribution) || 1;
    return [
      bars(
        rows.slice(0, 12).map(({ column, contribution }) => ({
          label: column,
          length: contribution / largest,
          text: format(Number(contribution.toPrecision(2))),
        })),
        true,
      ),
      note(
        `How far each column moves ${task === "classify" ? "the log-probability of this answer" : "the prediction"} from that of a typical row.`,
      ),
    ];
  });
  const fields = new Panel("fields", "A row", 4, (rows) => {
    const controls = rows.map(control);
    const ask = () => {
      const wrong = rows.find((_, i) => controls[i].validity.badInput);
      if (wrong) {
        for (const panel of [prediction, drivers])
          panel.say(el("p", { className: "error" }, `${wrong.column} is unfinished.`));
        return;
      }
      const row = Object.fromEntries(rows.map(({ column }, i) => [column, cell(controls[i])]));
      prediction.ask("predict-row", model, { row });
      drivers.ask("explain", model, { row });
    };
    ask();
    return [
      el("div", { className: "fields", oninput: ask }, ...rows.map(({ column }, i) => field(column, controls[i]))),
      note("An empty field is a missing value."),
    ];
  });
  fields.ask("fields", model);
  return {
    parts: [fields, prediction, drivers, ...(task === "classify" ? [confusion(model, 12)] : [])].map(
      (panel) => panel.element,
    ),
  };
}

/**
 * With an exponent, no model takes a number's point for a mark between thousands.
 * @param {HTMLInputElement | HTMLSelectElement} input
 */
function cell({ type, value }) {
  return type === "number" && value ? Number(value).toExponential() : value || null;
}

/** @param {import("./api.js").Row} column */
function control({ kind, spelling, categories, width, lowest, highest, median, commonest }) {
  if (kind === "text") return el("input", { placeholder: "any text" });
  if (kind === "category" && categories === null) return el("input", { placeholder: "its exact value" });
  if (kind === "category") {
    const options = ["", "(any other)", ...list(categories)];
    return el(
      "select",
      {},
      ...options.map((text, i) => new Option(text || "(missing)", text, false, i === commonest + 1)),
    );
  }
  if (spelling === "boolean" && lowest === 0 && highest === 1) {
    const options = ["", "false", "true"];
    return el(
      "select",
      {},
      ...options.map((text, i) => new Option(text || "(missing)", text, false, i === median + 1)),
    );
  }
  if (kind === "duration") {
    const time = `${Math.floor(median / 3600)}:${new Date(1000 * median).toISOString().slice(14, 19)}`;
    return el("input", { placeholder: "h:mm:ss", value: median === null || median < 0 ? "" : time });
  }
  if (kind === "moment") {
    return el("input", {
      type: "datetime-local",
      value: median === null ? "" : new Date(1000 * median).toISOString().slice(0, 16),
    });
  }
  if (kind === "vector") return el("input", { placeholder: `${width} numbers` });
  return el("input", {
    type: "number",
    step: "any",
    value: median === null ? "" : Number(median.toPrecision(6)),
    title: lowest === null ? "" : `From ${format(lowest)} to ${format(highest)} in training`,
  });
}

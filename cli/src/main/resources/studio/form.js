import { el, failure, format, note, percent } from "./dom.js";
import { bars } from "./figures.js";
import { Panel } from "./panel.js";
import { rowForm } from "./row.js";

const MOST_CLASSES = 10;
const MOST_DRIVERS = 12;

/**
 * A form of a model's columns, its prediction, and what drove that.
 * @param {import("./api.js").Row} card
 * @returns {import("./views.js").View}
 */
export function form(card) {
  const { model, task, target_column } = card;
  const title = task === "anomaly" ? "Anomaly score" : `Prediction${target_column ? ` of ${target_column}` : ""}`;
  const prediction = new Panel("prediction", title, 4, (rows) =>
    task === "classify"
      ? classes(card, rows)
      : amount(card, rows.find((row) => row.tensor === "prediction" && "updated" in row) ?? rows[0]),
  );
  const drivers = new Panel("drivers", "What drove it", 4, (rows) => contributions(card, rows));
  const fields = rowForm(card, 4, (example) => {
    if (typeof example === "string") {
      for (const panel of [prediction, drivers]) panel.say(failure(example));
    } else if ("row" in example) {
      prediction.ask(task === "classify" ? "classes" : "predict-row", model, example);
      drivers.ask("explain", model, example);
    } else {
      // Only a trace takes a regressor's bare vector. Its label bears on the gradients alone.
      if (task === "classify") prediction.ask("predict", model, example);
      else prediction.ask("trace", model, { ...example, label: "0" });
      drivers.say(note("It knows no columns. One step shows its numbers."));
    }
  });
  return { parts: [fields, prediction.element, drivers.element] };
}

/** @param {string} text */
const verdict = (text) => el("output", { className: text.length > 14 ? "verdict long" : "verdict" }, text);

/** @param {import("./api.js").Row} card @param {import("./api.js").Row[]} rows the likeliest first */
function classes({ positive, threshold }, rows) {
  return [
    verdict(rows[0].prediction ?? rows[0].label),
    threshold !== null && note(`“${positive}” is predicted from ${percent(threshold)} on.`),
    bars(rows.slice(0, MOST_CLASSES).map(({ label, probability }) => ({ label, length: probability }))),
    rows.length > MOST_CLASSES && note(`The likeliest ${MOST_CLASSES} of ${rows.length} classes.`),
  ];
}

/** @param {import("./api.js").Row} card @param {import("./api.js").Row} row */
function amount({ task, coverage }, row) {
  return [
    verdict(format(task === "anomaly" ? row.anomaly_score : (row.prediction ?? row.value))),
    task === "anomaly" && note(row.unusual ? "This row is unusual." : "This row is ordinary."),
    coverage !== null &&
      note(`From ${format(row.prediction_low)} to ${format(row.prediction_high)}, for ${percent(coverage)} of rows.`),
  ];
}

/** @param {import("./api.js").Row} card @param {import("./api.js").Row[]} rows the strongest first */
function contributions({ task, target_column }, rows) {
  const largest = Math.abs(rows[0].contribution) || 1;
  const [against, towards, measure] = {
    classify: [
      `away from “${rows[0].prediction}”`,
      `towards “${rows[0].prediction}”`,
      "the log of that answer's probability from that of a typical row",
    ],
    regress: [
      `lowers ${target_column ?? "it"}`,
      `raises ${target_column ?? "it"}`,
      "the prediction from that of a typical row, in its own units",
    ],
    anomaly: ["more ordinary", "odder", "the score, against other values in its place"],
  }[/** @type {"classify" | "regress" | "anomaly"} */ (task)];
  return [
    el(
      "p",
      { className: "legend ends" },
      el("span", { className: "validation" }, `← ${against}`),
      el("span", { className: "training" }, `${towards} →`),
    ),
    bars(
      rows.slice(0, MOST_DRIVERS).map(({ column, value, contribution }) => ({
        // Free text has a row for each word.
        label: rows.filter((row) => row.column === column).length > 1 ? `${column}: ${value}` : column,
        length: contribution / largest,
        text: format(Number(contribution.toPrecision(2))),
      })),
      true,
    ),
    note(`How far each column moves ${measure}.`),
  ];
}

import { call } from "./api.js";
import { chart, diagonal } from "./chart.js";
import { confusion } from "./confusion.js";
import { button, card, el, format, note, percent } from "./dom.js";
import { bars, table } from "./figures.js";
import { Panel } from "./panel.js";
import { picker } from "./picker.js";
import { shares, thresholds } from "./thresholds.js";

/** @type {Record<string, [title: string, show: (value: number) => string]>} */
const METRICS = {
  accuracy: ["Accuracy", percent],
  auc: ["AUC", format],
  log_loss: ["Log loss", format],
  precision: ["Precision", percent],
  recall: ["Recall", percent],
  rmse: ["RMSE", format],
};

/**
 * How good a version was on its validation rows, and how it meets the rows of a chosen source.
 * @param {import("./api.js").Row} model its card
 * @returns {import("./views.js").View}
 */
export function report(model) {
  const stored = el("div", { className: "group" });
  if (model.task !== "anomaly") validation(model).then((parts) => stored.append(...parts));
  return { parts: [stored, ...(model.state === "published" ? onRows(model) : [])] };
}

/** @param {import("./api.js").Row} own */
async function validation(own) {
  const { model, version, task, positive, target_column, state, threshold } = own;
  const about = { model, version };
  const scores = new Panel("scores", `Scores of version ${version}`, 6, (rows) => {
    const shown = rows
      .filter(({ metric }) => metric in METRICS)
      .map(({ metric, value, baseline }) => {
        const [title, show] = METRICS[metric];
        const ofClass = metric === "precision" || metric === "recall";
        return {
          metric: ofClass ? `${title} of “${positive}”` : title,
          value: show(value),
          baseline: baseline === null ? null : show(baseline),
        };
      });
    return [
      table(shown, [
        ["metric", ""],
        ["value", "This model"],
        ["baseline", "Baseline"],
      ]),
      note(
        `On ${format(rows[0].value)} validation rows, when it was trained. The baseline always predicts the ${task === "classify" ? "commonest class" : "mean"}.`,
      ),
      task === "classify" &&
        threshold !== null &&
        note(
          `These follow its threshold of ${format(threshold)}. The accuracy in Training is that of the likelier class.`,
        ),
    ];
  });
  const matrix = confusion(6);
  try {
    scores.show(await call("version/scores", about));
  } catch (error) {
    scores.say(note(/** @type {Error} */ (error).message));
    if (task !== "classify" || state !== "published") return [scores.element];
    matrix.askWhenSeen("confusion", model);
    return [scores.element, matrix.element];
  }
  if (task === "regress") return [scores.element, asking(predictions(target_column), "predictions")];
  const ofTwo = own.shape.endsWith("-2") && positive !== null;
  return [
    scores.element,
    asking(matrix, "confusion"),
    ...(ofTwo ? [asking(thresholds(own), "thresholds"), asking(calibration(positive), "calibration")] : []),
  ];

  /** @param {Panel} panel @param {string} path */
  function asking(panel, path) {
    panel.ask(`version/${path}`, about);
    return panel.element;
  }
}

/** @param {string} positive */
function calibration(positive) {
  return new Panel("calibration", "Calibration", 4, (rows) => [
    chart(
      [{ className: "training", points: rows.map((row) => [row.predicted, row.observed]) }, diagonal(0, 1)],
      shares("predicted probability"),
      shares("share observed"),
    ).element,
    note(
      `Each dot is about a tenth of the validation rows. On the dashed line, “${positive}” is as common as the model says.`,
    ),
  ]);
}

/** @param {string} target */
function predictions(target) {
  return new Panel("predictions", `Predicted against actual ${target}`, 6, (rows) => {
    const values = rows.flatMap((row) => [row.actual, row.predicted]);
    const range = [Math.min(...values), Math.max(...values)];
    /** @type {import("./chart.js").Point[]} */
    const points = rows.map((row) => [row.actual, row.predicted, row.examples]);
    return [
      chart(
        [{ className: "training scatter", points, scatter: true }, diagonal(range[0], range[1])],
        { title: "actual", range },
        { title: "predicted", range },
      ).element,
      note("The validation rows, rounded onto a grid. A larger dot holds more rows."),
    ];
  });
}

/** @param {import("./api.js").Row} own */
function onRows({ model }) {
  const importance = new Panel("importance", "Importance", 6, (rows) => [
    bars(
      rows.slice(0, 20).map(({ column, importance }) => ({
        label: column,
        length: importance / (rows[0].importance || 1),
        text: format(Number(importance.toPrecision(2))),
      })),
    ),
    note("How far each column moves the prediction, on average over up to 1,000 of those rows."),
  ]);
  const drift = new Panel("drift", "Drift", 6, (rows) => {
    const drifted = rows.filter((row) => row.drifted).map((row) => row.column_name);
    return [
      el(
        "p",
        { className: drifted.length > 0 ? "reason" : "status" },
        drifted.length > 0 ? `Drifted: ${drifted.join(", ")}.` : "Nothing has drifted.",
      ),
      table(rows, [
        ["column_name", "Column"],
        ["drifted", "Drifted", (yes) => (yes ? "yes" : "no")],
        ["shift", "Shift", (shift) => shift.toFixed(3)],
        ["missing", "Missing", percent],
        ["unseen", "Unseen", percent],
        ["unreadable", "Unreadable", percent],
      ]),
    ];
  });
  /** @type {import("./picker.js").Source | undefined} */
  let source;
  const hint = () => [importance, drift].map((panel) => panel.say(note("Choose some rows, and read them.")));
  const chooser = picker(
    (chosen) => {
      source = chosen;
      hint();
    },
    { model },
  );
  function read() {
    if (!source) return;
    importance.ask("importance", model, source.request);
    drift.ask("drift", model, source.request);
  }
  hint();
  return [
    card(
      "rows",
      "On the rows of a table or a file",
      12,
      chooser,
      el("p", {}, button("Read these rows", read, "primary")),
    ),
    importance.element,
    drift.element,
  ];
}

import { el, format, note, percent } from "./dom.js";
import { scrolling } from "./figures.js";
import { Panel } from "./panel.js";

const MOST_CLASSES = 30;

/** @param {string} model @param {number} span */
export function confusion(model, span) {
  const panel = new Panel("confusion", "Confusion matrix", span, (rows) => {
    /** @type {string[]} */
    const labels = [...new Set([...rows.map((row) => row.actual), ...rows.map((row) => row.predicted)])];
    const wrong = rows.filter((row) => row.actual !== row.predicted);
    const worst = Math.max(1, ...wrong.map((row) => row.examples));
    /** @param {typeof rows} some */
    const total = (some) => some.reduce((sum, row) => sum + row.examples, 0);

    /** @param {string} actual @param {string} predicted */
    function cell(actual, predicted) {
      const count = rows.find((row) => row.actual === actual && row.predicted === predicted)?.examples ?? 0;
      return el(
        "td",
        actual === predicted ? { className: "right" } : { "--heat": count / worst },
        count > 0 && format(count),
      );
    }

    return [
      labels.length <= MOST_CLASSES &&
        scrolling(
          el("tr", {}, el("td"), ...labels.map((label) => el("th", { scope: "col", title: label }, label))),
          ...labels.map((actual) =>
            el(
              "tr",
              {},
              el("th", { scope: "row", title: actual }, actual),
              ...labels.map((label) => cell(actual, label)),
            ),
          ),
        ),
      note(
        `${percent(1 - total(wrong) / total(rows))} right on the first ${format(total(rows))} rows of ${rows[0]?.source}. A row is the truth, and a column the answer.`,
      ),
    ];
  });
  panel.askWhenSeen("confusion", model);
  return panel;
}

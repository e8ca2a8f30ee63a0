import { el, format, note, percent } from "./dom.js";
import { scrolling, table } from "./figures.js";
import { Panel } from "./panel.js";

const MOST_CLASSES = 30;

/** Which rows were scored. @param {import("./api.js").Row} row */
export function judgedOn({ split, source }) {
  if (split === "validation") return "the validation rows, which it did not learn from";
  return split === "test"
    ? `the first test rows of ${source}`
    : `the first rows of ${source}, which it learnt from, so this flatters it`;
}

/** @param {number} span */
export function confusion(span) {
  return new Panel("confusion", "Confusion matrix", span, (rows) => {
    if (rows.length === 0) return [note("No row has a class that it knows.")];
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

    const matrix = () => [
      el(
        "div",
        { className: "matrix" },
        scrolling(
          el("tr", {}, el("td"), ...labels.map((label) => el("th", { scope: "col" }, label))),
          ...labels.map((actual) =>
            el("tr", {}, el("th", { scope: "row" }, actual), ...labels.map((label) => cell(actual, label))),
          ),
        ),
      ),
      note("A row is the truth, and a column the answer."),
    ];
    const commonest = () => [
      table(wrong.toSorted((a, b) => b.examples - a.examples).slice(0, 50), [
        ["actual", "Truth"],
        ["predicted", "Answer"],
        ["examples", "Rows"],
      ]),
      note(`There are ${labels.length} classes, so these are the commonest mistakes.`),
    ];
    return [
      el(
        "p",
        {},
        `${percent((total(rows) - total(wrong)) / total(rows))} of ${format(total(rows))} right, on ${judgedOn(rows[0])}.`,
      ),
      ...(labels.length <= MOST_CLASSES ? matrix() : commonest()),
    ];
  });
}

import { action } from "./action.js";
import { chart, diagonal } from "./chart.js";
import { el, field, format, note, percent } from "./dom.js";
import { facts } from "./figures.js";
import { Panel } from "./panel.js";

/** @param {number} share */
const whole = (share) => `${Math.round(100 * share)}%`;
/** @param {string} title */
export const shares = (title) => ({ title, show: whole, range: [0, 1] });

/**
 * ROC and precision against recall, with one threshold that moves along both.
 * @param {import("./api.js").Row} card
 */
export function thresholds({ model, positive, threshold, state }) {
  return new Panel("thresholds", `Where to draw the line for “${positive}”`, 8, (all) => {
    const rows = all.filter((row) => row.flagged > 0 && row.recall !== null && row.false_positive_rate !== null);
    if (rows.length === 0) return [note("The validation rows do not have both classes.")];
    const slider = el("input", { type: "range", max: rows.length - 1, oninput: () => move(slider.valueAsNumber) });
    const readout = el("div", { role: "status" });
    /** @type {import("./chart.js").Point[][]} */
    const [roc, tradeOff] = [
      rows.map((row) => [row.false_positive_rate, row.recall]),
      rows.map((row) => [row.recall, row.precision]),
    ];
    const charts = [
      chart(
        [{ className: "training", points: roc }, diagonal(0, 1)],
        shares("false positive rate"),
        shares("recall (ROC)"),
        move,
      ),
      chart([{ className: "training", points: tradeOff }], shares("recall"), shares("precision"), move),
    ];
    const chosen = () =>
      Math.min(0.99999, Math.max(0.00001, Number(rows[slider.valueAsNumber].threshold.toPrecision(5))));
    const keep = action("Use this threshold", () => ["threshold", model, { threshold: chosen() }]);
    let resting = 0;

    /** @param {number} index */
    function move(index) {
      const row = rows[index];
      Object.assign(slider, { value: index, ariaValueText: format(row.threshold) });
      charts[0].mark(roc[index]);
      charts[1].mark(tradeOff[index]);
      readout.replaceChildren(
        facts([
          ["Threshold", row.threshold],
          ["Precision", percent(row.precision)],
          ["Recall", percent(row.recall)],
          ["F1", row.f1],
          ["Rows flagged", row.flagged],
        ]),
      );
      clearTimeout(resting);
      resting = setTimeout(keep.changed, 150);
    }

    const own = rows.findIndex((row) => row.threshold >= (threshold ?? 0.5));
    move(own < 0 ? rows.length - 1 : own);
    return [
      el("div", { className: "beside" }, ...charts.map(({ element }) => element)),
      el(
        "div",
        { className: "wide" },
        field(`Drag along a curve, or here. The model's own threshold is ${format(threshold ?? 0.5)}.`, slider),
      ),
      readout,
      state === "published" && keep.element,
    ];
  });
}

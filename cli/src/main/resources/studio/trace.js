/** @typedef {import("./api.js").Row} Row */

const MOST_UNITS = 6;

/** The rows of nn_trace, and the units of each layer that there is room for. */
export class Trace {
  /** @param {Row[]} rows @param {string} first @param {number} last */
  constructor(rows, first, last) {
    this.tensors = Map.groupBy(rows, (row) => row.tensor);
    this.layers = Array.from({ length: last + 1 }, (_, k) => this.rows(k === 0 ? first : `layer${k}.output`));
    // The largest inputs and errors say most. Hidden units are taken as they come, so that some are shut.
    this.shown = this.layers.map((units, k) => {
      /** @param {Row} unit */
      const interest = (unit) => (k === 0 ? Math.abs(unit.value) : k === last ? Math.abs(unit.gradient) : -unit.j);
      return units
        .toSorted((a, b) => interest(b) - interest(a))
        .slice(0, MOST_UNITS)
        .sort((a, b) => a.j - b.j);
    });
  }

  /** @param {string} tensor */
  rows(tensor) {
    return this.tensors.get(tensor) ?? [];
  }

  /** @param {number} layer @param {number} j */
  place(layer, j) {
    return this.shown[layer].findIndex((unit) => unit.j === j);
  }

  /** Those of a tensor's rows that the diagram has. @param {string} tensor */
  drawn(tensor) {
    const [, number, part] = /^layer(\d+)\.(\w+)/.exec(tensor) ?? [];
    const k = tensor === "prediction" ? this.layers.length - 1 : Number(number ?? 0);
    return this.rows(tensor).filter(({ i, j }) => {
      if (part === "weight") return this.place(k, i) >= 0 && this.place(k - 1, j) >= 0;
      return tensor === "loss" || this.place(k, part === "bias" ? i : j) >= 0;
    });
  }
}

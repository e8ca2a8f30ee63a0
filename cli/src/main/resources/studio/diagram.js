import { svg } from "./dom.js";

/** @typedef {{name: string, text: string, shut: boolean}} Unit */
/** @typedef {{title: string, units: Unit[], lit: boolean, backward: boolean}} Column */
/** @typedef {{layer: number, from: number, to: number, weight: number, text: string, lit: boolean}} Edge */

const [COLUMN, ROW, HALF_WIDTH, HALF_HEIGHT, TOP] = [180, 58, 33, 13, 56];

/** More labels than this on one layer's edges would hide each other. */
const MOST_LABELS = 9;

/**
 * A network from left to right.
 * @param {Column[]} columns
 * @param {Edge[]} edges each from a place in the column before its layer's
 */
export function diagram(columns, edges) {
  const rows = Math.max(...columns.map(({ units }) => units.length));
  const [width, height] = [COLUMN * (columns.length - 1) + 150, TOP + ROW * rows - 24];
  /** @param {number} layer */
  const x = (layer) => 75 + COLUMN * layer;
  /** @param {number} layer @param {number} place */
  const y = (layer, place) => TOP + ROW * (place + (rows - columns[layer].units.length) / 2);
  const strongest = Math.max(...edges.map(({ weight }) => Math.abs(weight)), Number.MIN_VALUE);
  const lit = edges.filter((edge) => edge.lit);

  /** @param {Edge} edge */
  const ends = ({ layer, from, to }) => ({
    x1: x(layer - 1) + HALF_WIDTH,
    y1: y(layer - 1, from),
    x2: x(layer) - HALF_WIDTH,
    y2: y(layer, to),
  });
  /** @param {Edge} edge */
  function label(edge) {
    const { x1, y1, x2, y2 } = ends(edge);
    return svg("text", { x: x1 + 0.27 * (x2 - x1), y: y1 + 0.27 * (y2 - y1) + 3, class: "weight" }, edge.text);
  }

  return svg(
    "svg",
    {
      viewBox: `0 0 ${width} ${height}`,
      width,
      class: "diagram",
      role: "img",
      "aria-label": "The network. The table beside it has the same numbers.",
    },
    ...edges.map((edge) =>
      svg("line", {
        ...ends(edge),
        class: `${edge.weight < 0 ? "negative" : "positive"}${edge.lit ? " lit" : ""}`,
        "stroke-width": 0.5 + (3 * Math.abs(edge.weight)) / strongest,
      }),
    ),
    ...(lit.length <= MOST_LABELS ? lit.map(label) : []),
    ...columns.map(({ title, units, lit, backward }, layer) =>
      svg(
        "g",
        { class: `${lit ? "lit" : ""} ${backward ? "backward" : ""}` },
        svg("text", { x: x(layer), y: 14, class: "title" }, title),
        ...units.map(({ name, text, shut }, place) =>
          svg(
            "g",
            { class: shut ? "unit shut" : "unit", transform: `translate(${x(layer)} ${y(layer, place)})` },
            svg("rect", {
              x: -HALF_WIDTH,
              y: -HALF_HEIGHT,
              width: 2 * HALF_WIDTH,
              height: 2 * HALF_HEIGHT,
              rx: HALF_HEIGHT,
            }),
            svg("text", { y: 4, class: "amount" }, text),
            svg("text", { y: -HALF_HEIGHT - 4, class: "name" }, `${name}${shut ? ", shut" : ""}`),
          ),
        ),
      ),
    ),
  );
}

import { el, format, note } from "./dom.js";

const WIDTH = 460;
const HEIGHT = 210;
const LEFT = 50;
const BOTTOM = HEIGHT - 24;

/**
 * A line for each column that has values, over the steps taken.
 * @param {import("./api.js").Row[]} rows
 * @param {Record<string, string>} columns each under the name of its split
 * @param {(value: number) => string} show
 */
export function chart(rows, columns, show) {
  const lines = Object.entries(columns)
    .map(([split, key]) => ({
      split,
      points: rows.filter((row) => row[key] !== null).map((row) => [row.step, row[key]]),
    }))
    .filter(({ points }) => points.length > 0);
  if (lines.length === 0) return [note("No epoch has been scored yet.")];

  const levels = ticks(lines.flatMap(({ points }) => points.map(([, value]) => value)));
  const [low, high, last] = [levels[0], levels[levels.length - 1], rows[rows.length - 1].step];
  /** @param {number} step */
  const x = (step) => LEFT + ((WIDTH - LEFT - 10) * step) / last;
  /** @param {number} value */
  const y = (value) => BOTTOM - ((BOTTOM - 10) * (value - low)) / (high - low);
  const latest = lines.map(({ split, points }) => `${split} ${show(points[points.length - 1][1])}`);

  const figure = svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, class: "chart", role: "img", "aria-label": latest.join(", ") },
    ...levels.flatMap((level) => [
      svg("line", { x1: LEFT, x2: WIDTH, y1: y(level), y2: y(level) }),
      svg("text", { x: LEFT - 6, y: y(level) + 4, "text-anchor": "end" }, show(level)),
    ]),
    svg("text", { x: LEFT, y: HEIGHT - 4 }, "0"),
    svg("text", { x: WIDTH, y: HEIGHT - 4, "text-anchor": "end" }, `${format(last)} steps`),
    ...lines.map(({ split, points }) =>
      svg(
        "g",
        { class: split },
        svg("polyline", { points: points.map(([step, value]) => `${x(step)},${y(value)}`).join(" ") }),
        ...points
          .slice(points.length > 20 ? -1 : 0)
          .map(([step, value]) => svg("circle", { cx: x(step), cy: y(value), r: 3 })),
      ),
    ),
  );
  return [
    figure,
    el("p", { className: "legend" }, ...lines.map(({ split }, i) => el("span", { className: split }, latest[i]))),
  ];
}

/**
 * A few round numbers that span the values.
 * @param {number[]} values
 */
function ticks(values) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const rough = (high - low || high / 10 || 1) / 4;
  const unit = 10 ** Math.floor(Math.log10(rough));
  const gap = unit * ([1, 2, 5].find((factor) => factor * unit >= rough) ?? 10);
  const last = Math.ceil(high / gap);
  const first = Math.min(Math.floor(low / gap), last - 1);
  return Array.from({ length: last - first + 1 }, (_, i) => (first + i) * gap);
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {...(Node | string)} children */
function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

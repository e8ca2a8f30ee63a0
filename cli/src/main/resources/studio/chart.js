import { el, format, svg } from "./dom.js";

/** @typedef {[x: number, y: number, weight?: number]} Point */
/** @typedef {{title: string, show?: (value: number) => string, range?: number[]}} Axis */
/** @typedef {{name?: string, className: string, points: Point[], scatter?: boolean}} Series */

const [WIDTH, HEIGHT] = [420, 250];
const [LEFT, RIGHT, TOP, BOTTOM] = [62, WIDTH - 22, 24, HEIGHT - 38];
const MOST_DOTS = 20;

/**
 * Lines or dots over two axes. A point's weight is the number of rows that it stands for.
 * @param {Series[]} series
 * @param {Axis} across
 * @param {Axis} up
 * @param {(index: number) => void} [picked] hears which point of the first series a drag is nearest to
 */
export function chart(series, across, up, picked) {
  const all = series.flatMap(({ points }) => points);
  const x = scale(across.range ?? all.map((point) => point[0]), LEFT, RIGHT);
  const y = scale(up.range ?? all.map((point) => point[1]), BOTTOM, TOP);
  const marker = svg("circle", { class: "marker", r: 0 });
  const named = series.filter(({ name }) => name);

  /** @param {Series} one */
  const draw = ({ className, points, scatter }) =>
    svg(
      "g",
      { class: className },
      scatter ? "" : svg("polyline", { points: points.map(([a, b]) => `${x.at(a)},${y.at(b)}`).join(" ") }),
      ...(scatter || (points.length <= MOST_DOTS && !picked && className !== "guide") ? points : []).map(
        ([a, b, weight]) =>
          svg("circle", { cx: x.at(a), cy: y.at(b), r: weight ? Math.min(9, 1.8 * Math.sqrt(weight)) : 3 }),
      ),
    );

  const figure = svg(
    "svg",
    {
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      class: picked ? "chart draggable" : "chart",
      role: "img",
      "aria-label": [`${up.title} by ${across.title}`, ...named.map(({ name }) => name)].join(", "),
    },
    ...y.ticks.flatMap((tick) => [
      svg("line", { x1: LEFT, x2: RIGHT, y1: y.at(tick), y2: y.at(tick) }),
      svg("text", { x: LEFT - 6, y: y.at(tick) + 4, "text-anchor": "end" }, (up.show ?? format)(tick)),
    ]),
    ...x.ticks.map((tick) =>
      svg("text", { x: x.at(tick), y: BOTTOM + 16, "text-anchor": "middle" }, (across.show ?? format)(tick)),
    ),
    svg("text", { x: 0, y: 11 }, up.title),
    svg("text", { x: RIGHT, y: HEIGHT - 4, "text-anchor": "end" }, across.title),
    ...series.toReversed().map(draw),
    marker,
  );

  /** @param {PointerEvent} event */
  function drag(event) {
    if (!event.buttons) return;
    figure.setPointerCapture(event.pointerId);
    const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(figure.getScreenCTM()?.inverse());
    const distances = series[0].points.map(([a, b]) => Math.hypot(x.at(a) - at.x, y.at(b) - at.y));
    picked?.(distances.indexOf(Math.min(...distances)));
  }

  if (picked) figure.onpointerdown = figure.onpointermove = drag;
  const legend = named.map(({ name, className }) => el("span", { className }, name));
  return {
    element: el("div", {}, figure, el("p", { className: "legend" }, ...legend)),
    /** @param {Point} point */
    mark([a, b]) {
      for (const [name, value] of Object.entries({ cx: x.at(a), cy: y.at(b), r: 7 }))
        marker.setAttribute(name, String(value));
    },
  };
}

/** The line on which both values are equal. @param {number} low @param {number} high @returns {Series} */
export const diagonal = (low, high) => ({
  className: "guide",
  points: [
    [low, low],
    [high, high],
  ],
});

/**
 * A few round numbers that span the values, and where a value lies between two places.
 * @param {number[]} values @param {number} from @param {number} to
 */
function scale(values, from, to) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const rough = (high - low || Math.abs(high) / 10 || 1) / 5;
  const unit = 10 ** Math.floor(Math.log10(rough));
  const gap = unit * ([1, 2, 5].find((factor) => factor * unit >= rough) ?? 10);
  const last = Math.ceil(high / gap);
  const first = Math.min(Math.floor(low / gap), last - 1);
  return {
    ticks: Array.from({ length: last - first + 1 }, (_, i) => (first + i) * gap),
    /** @param {number} value */
    at: (value) => from + ((to - from) * (value / gap - first)) / (last - first),
  };
}

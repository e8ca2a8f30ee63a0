import { el } from "./dom.js";

/** @typedef {[x: number, y: number]} Point from 0 to 1 */

/** MNIST fitted each digit into 20 pixels, and centred its mass in 28. */
export const SIDE = 28;
const BOX = 20;
const PEN = 2.4;

/** How many times finer than a pixel the strokes are drawn. */
const FINE = 6;
/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** The drawing stays when the user turns to another model or view. @type {Point[][]} */
let strokes = [];

/**
 * A square to draw on with a mouse, a finger or the keyboard.
 * @param {(pixels: number[]) => void} changed gets no pixels when it is blank
 */
export function pad(changed) {
  /** @type {Point} */
  let pen = [0.5, 0.5];
  let down = false;
  const canvas = el("canvas", { width: 560, height: 560 });
  const element = el(
    "div",
    {
      className: "pad",
      tabIndex: 0,
      role: "application",
      ariaLabel: "Drawing pad. Arrows move the pen, and space lowers or lifts it.",
    },
    canvas,
  );

  /** @param {Point} point */
  function move(point, lower = false) {
    pen = point;
    element.style.setProperty("--x", String(pen[0]));
    element.style.setProperty("--y", String(pen[1]));
    if (lower) strokes.push([]);
    down ||= lower;
    if (down) {
      strokes[strokes.length - 1].push(pen);
      redraw();
    }
  }

  function redraw() {
    trace(canvas, strokes, ([x, y]) => [x * canvas.width, y * canvas.width], canvas.width / 16);
    changed(strokes.length === 0 ? [] : pixels(strokes));
  }

  /** @param {PointerEvent} event @returns {Point} */
  function place(event) {
    const { left, top, width } = element.getBoundingClientRect();
    return [within((event.clientX - left) / width), within((event.clientY - top) / width)];
  }

  function clear() {
    [strokes, down] = [[], false];
    redraw();
  }

  element.onpointerdown = (event) => {
    element.setPointerCapture(event.pointerId);
    move(place(event), true);
  };
  element.onpointermove = (event) => event.buttons && move(place(event));
  element.onlostpointercapture = element.onblur = () => {
    down = false;
  };
  element.onkeydown = (event) => {
    const arrow = ARROWS[event.key];
    if (arrow) move([within(pen[0] + arrow[0] / 20), within(pen[1] + arrow[1] / 20)]);
    else if (event.key === " " && down) down = false;
    else if (event.key === " ") move(pen, true);
    else if (event.key === "Escape") clear();
    else return;
    event.preventDefault();
  };
  redraw();
  return { element, clear };
}

/** @param {number} position */
const within = (position) => Math.min(1, Math.max(0, position));

/**
 * The strokes as MNIST would have them, from 0 to 1. The pen is as wide whatever the drawing's size.
 * @param {Point[][]} strokes
 */
function pixels(strokes) {
  const [xs, ys] = [0, 1].map((axis) => strokes.flat().map((point) => point[axis]));
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  const scale = (BOX - PEN) / Math.max(Math.max(...xs) - left, Math.max(...ys) - top, 0.05);
  const canvas = el("canvas", { width: SIDE * FINE, height: SIDE * FINE });

  /** @param {number} dx @param {number} dy */
  function render(dx, dy) {
    const context = trace(
      canvas,
      strokes,
      ([x, y]) => [FINE * (dx + scale * (x - left)), FINE * (dy + scale * (y - top))],
      FINE * PEN,
    );
    const { data } = context.getImageData(0, 0, canvas.width, canvas.height);
    const image = new Array(SIDE * SIDE).fill(0);
    for (let i = 0; i < data.length / 4; i++) {
      const [x, y] = [Math.floor((i % canvas.width) / FINE), Math.floor(i / canvas.width / FINE)];
      image[y * SIDE + x] += data[4 * i + 3] / (255 * FINE * FINE);
    }
    return image;
  }

  const first = render(PEN, PEN);
  /** @param {(i: number) => number} position */
  const moment = (position) => first.reduce((sum, ink, i) => sum + ink * position(i), 0);
  /** @param {(i: number) => number} position */
  const shift = (position) => PEN + SIDE / 2 - moment(position) / moment(() => 1);
  return render(
    shift((i) => i % SIDE),
    shift((i) => Math.floor(i / SIDE)),
  ).map((ink) => Math.round(100 * ink) / 100);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Point[][]} strokes
 * @param {(point: Point) => Point} project
 * @param {number} lineWidth
 */
function trace(canvas, strokes, project, lineWidth) {
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
  context.reset();
  Object.assign(context, { lineWidth, lineCap: "round", lineJoin: "round", strokeStyle: "#14a091" });
  for (const stroke of strokes) {
    const [x, y] = project(stroke[0]);
    context.moveTo(x - 0.1, y); // A line of no length would leave no dot.
    for (const point of stroke) context.lineTo(...project(point));
  }
  context.stroke();
  return context;
}

import { el, format, percent } from "./dom.js";

/** @typedef {import("./api.js").Row} Row */
/** @typedef {[key: string, heading: string, show?: (value: any) => Node | string]} Column */

/**
 * Leaves out the columns that hold nothing.
 * @param {Row[]} rows
 * @param {Column[]} columns
 */
export function table(rows, columns) {
  const filled = columns.filter(([key]) => rows.some((row) => row[key] !== null));
  /** @param {string} key */
  const kind = (key) => ({ className: rows.some((row) => typeof row[key] === "number") ? "number" : "" });
  /** @param {Row} row */
  const cells = (row) =>
    filled.map(([key, , show = format]) => el("td", kind(key), row[key] !== null && show(row[key])));
  return scrolling(
    el("thead", {}, el("tr", {}, ...filled.map(([key, heading]) => el("th", kind(key), heading)))),
    el("tbody", {}, ...rows.map((row) => el("tr", {}, ...cells(row)))),
  );
}

/** @param {...Node} parts of a table */
export const scrolling = (...parts) => el("div", { className: "scroll", tabIndex: 0 }, el("table", {}, ...parts));

/** @param {[name: string, value: unknown][]} pairs */
export function facts(pairs) {
  const known = pairs.filter(([, value]) => value !== null && value !== undefined);
  return el("dl", {}, ...known.map(([name, value]) => el("div", {}, el("dt", {}, name), el("dd", {}, format(value)))));
}

/**
 * Bars whose lengths go from 0 to 1 or, if they are signed, from -1 to 1.
 * @param {{label: Node | string, length: number, text?: string}[]} items
 */
export function bars(items, signed = false) {
  const longest = Math.max(...items.map((item) => item.length));
  const lines = items.map(({ label, length, text = percent(length) }) =>
    el(
      "li",
      { className: length < 0 ? "against" : length === longest ? "best" : "" },
      el("span", { className: "label" }, label),
      el("span", { className: "track" }, el("i", { "--length": Math.abs(length) })),
      el("span", { className: "number" }, text),
    ),
  );
  return el("ol", { className: signed ? "bars signed" : "bars" }, ...lines);
}

/**
 * Values as pixels: the stronger the colour the larger, and another colour below zero.
 * @param {number[]} values
 * @param {number} width
 * @param {string} description
 */
export function picture(values, width, description) {
  const height = Math.ceil(values.length / width);
  const largest = values.reduce((most, value) => Math.max(most, Math.abs(value)), Number.MIN_VALUE);
  const pixels = new ImageData(width, height);
  values.forEach((value, i) => {
    pixels.data.set([...(value < 0 ? [226, 106, 48] : [20, 160, 145]), (255 * Math.abs(value)) / largest], 4 * i);
  });
  const canvas = el("canvas", {
    className: "picture",
    width,
    height,
    role: "img",
    ariaLabel: description,
    title: description,
  });
  canvas.getContext("2d")?.putImageData(pixels, 0, 0);
  return canvas;
}

import { list } from "./api.js";
import { el, format, menu } from "./dom.js";

/** @typedef {string | number | number[] | null} Value */
/**
 * @typedef {object} Control
 * @property {HTMLElement} element
 * @property {() => Value | undefined} read undefined while it is unfinished
 * @property {() => string} [remark]
 */

const OTHER = "(any other)";

/** @param {number} seconds */
const iso = (seconds) => new Date(1000 * seconds).toISOString();

/**
 * What lets the user type a column's value. One that it cannot hold as it is gets a plain box.
 * @param {import("./api.js").Row} column a row of the API's `fields`
 * @param {Value | undefined} given undefined for a typical value
 * @returns {Control}
 */
export function control(column, given) {
  const { kind, spelling, categories, width, lowest, highest, median, commonest } = column;
  const value = given === undefined ? median : given;
  if (kind === "vector") return vector(width, given ?? null);
  if (kind === "category" && categories !== null) {
    const options = [OTHER, ...list(categories)];
    return choice(options, given === undefined ? (options[commonest] ?? null) : given);
  }
  if (kind === "number" && spelling === "boolean" && lowest !== null && lowest >= 0 && highest <= 1)
    return choice(["false", "true"], typeof value === "number" ? String(value >= 0.5) : value);
  if (kind === "number" && typeof value !== "string")
    return number(column, given === undefined && value !== null ? Number(value.toPrecision(6)) : value);
  if (kind === "moment") {
    const typical = median === null ? null : iso(median).slice(0, 10);
    const text = given === undefined ? typical : given;
    if (text === null || /^\d{4}-\d\d-\d\d([ T]\d\d:\d\d(:\d\d)?)?$/.test(String(text)))
      return moment(column, String(text ?? ""));
  }
  if (kind === "duration" && given === undefined && median !== null && median >= 0)
    return box(`${Math.floor(median / 3600)}:${iso(median).slice(14, 19)}`, "h:mm:ss");
  return box(
    String(given ?? ""),
    { text: "any text", category: "its exact value", duration: "h:mm:ss" }[/** @type {string} */ (kind)] ?? "",
  );
}

/** @param {string} value @param {string} placeholder @returns {Control} */
function box(value, placeholder) {
  // An input would drop a line break, and so join two words.
  const element = el(/[\r\n]/.test(value) ? "textarea" : "input", { value, placeholder });
  return { element, read: () => element.value || null };
}

/** @param {string[]} options @param {Value} value @returns {Control} */
function choice(options, value) {
  const text = String(value ?? "");
  const element = menu([["", "(missing)"], ...new Set([...options, ...(text ? [text] : [])])], text);
  return { element, read: () => element.value || null };
}

/** @param {number} width @param {Value} value @returns {Control} */
export function vector(width, value) {
  const element = el("input", { value: list(value).join(", "), placeholder: `${width} numbers` });
  return {
    element,
    read() {
      const numbers = element.value
        .split(/[\s,[\]{}]+/)
        .filter(Boolean)
        .map(Number);
      if (numbers.length === 0) return null;
      return numbers.length === width && numbers.every(Number.isFinite) ? numbers : undefined;
    },
  };
}

/** @param {import("./api.js").Row} column @param {Value} value @returns {Control} */
function number(column, value) {
  const element = el("input", { type: "number", step: "any", value: value ?? "" });
  return {
    element,
    read: () => (element.validity.badInput ? undefined : element.value ? Number(element.value) : null),
    remark: () => outside(column, element.valueAsNumber, format),
  };
}

/** A date, whose time may be left out. @param {import("./api.js").Row} column @param {string} text @returns {Control} */
function moment(column, text) {
  const date = el("input", { type: "date", value: text.slice(0, 10), max: "9999-12-31" });
  const time = el("input", {
    type: "time",
    value: text.slice(11),
    step: text.length > 16 ? 1 : 60,
    ariaLabel: `Time of ${column.column}`,
  });
  return {
    element: el("span", { className: "moment" }, date, time),
    read() {
      if (date.validity.badInput || time.validity.badInput || (time.value && !date.value)) return undefined;
      return `${date.value} ${time.value}`.trim() || null;
    },
    remark: () => outside(column, date.valueAsNumber / 1000, (seconds) => iso(seconds).slice(0, 10)),
  };
}

/** @param {import("./api.js").Row} column @param {number} value @param {(value: number) => string} show */
function outside({ lowest, highest }, value, show) {
  // The stored range leaves out the extremes, so, as in the commands' notices, only what is far from it counts.
  const slack = highest - lowest;
  const beyond = highest !== null && (value < lowest - slack || value > highest + slack);
  return beyond ? `Far from training, which mostly saw ${show(lowest)} to ${show(highest)}.` : "";
}

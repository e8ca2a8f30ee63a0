/** @typedef {Node | string | null | undefined | false} Child */

/**
 * The one way that the page makes elements. A string child is always text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, any>} [properties] one whose name begins with -- is for the style sheet
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.startsWith("--")) element.style.setProperty(name, value);
    else Object.assign(element, { [name]: value });
  }
  element.append(...present(children));
  return element;
}

/** @param {Child[]} children */
export const present = (children) => /** @type {(Node | string)[]} */ (children.filter(Boolean));

/** @param {string} text @param {() => void} onclick */
export const button = (text, onclick, className = "") => el("button", { type: "button", onclick, className }, text);

/** @param {string} name @param {Node} control */
export const field = (name, control) => el("label", { className: "field" }, el("span", {}, name), control);

/** @param {string} text */
export const note = (text) => el("p", { className: "note" }, text);

/** @param {number} share */
export const percent = (share) => `${(100 * share).toFixed(1)}%`;

/** For a measure. A label is shown as it is, even if it is a number. @param {unknown} value */
export function format(value) {
  if (typeof value !== "number") return String(value ?? "");
  return value.toLocaleString(
    "en",
    Math.abs(value) < 1000 ? { maximumSignificantDigits: 4 } : { maximumFractionDigits: 0 },
  );
}

/** @param {string} text */
export function failure(text) {
  const ofFile = /--(encoding|delimiter|decimal|date-order|(no-)?header|sheet)\b/.test(text);
  return el("p", { className: "error", role: "alert" }, text, ofFile && " Here, set it under “How to read the file”.");
}

/** @param {string} text @param {HTMLInputElement} box */
export const check = (text, box) => el("label", { className: "check" }, box, text);

/** @param {(string | string[])[]} options each a value, or a value and its text @param {string} [chosen] */
export function menu(options, chosen) {
  const pairs = options.map((option) => (typeof option === "string" ? [option, option] : option));
  const className = pairs.some(([, text]) => text.length > 12) ? "long" : "";
  return el("select", { className }, ...pairs.map(([value, text]) => new Option(text, value, false, value === chosen)));
}

/** @param {string} id @param {string} title @param {number} span of twelve columns @param {...Child} children */
export const card = (id, title, span, ...children) =>
  el("section", { id, "--span": span }, el("h2", {}, title), ...children);

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag @param {Record<string, string | number>} attributes @param {...(Node | string)} children
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

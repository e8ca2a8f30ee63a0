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

/** @param {unknown} value */
export function format(value) {
  if (typeof value !== "number") return String(value ?? "");
  return value.toLocaleString(
    "en",
    Math.abs(value) < 1000 ? { maximumSignificantDigits: 4 } : { maximumFractionDigits: 0 },
  );
}

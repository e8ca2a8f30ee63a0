import { el } from "./dom.js";

/** The surprisal, in bits, at which the colour is strongest. */
const ASTONISHING = 12;

/** @param {string} token */
export const visible = (token) => token.replace(/^ $/, "␣").replace(/^\n$/, "↵").replace(/^\t$/, "⇥");

/**
 * A token, coloured by its surprisal, with the bits under it.
 * @param {"button" | "span"} tag @param {string} token @param {number} bits @param {Record<string, any>} [properties]
 */
export const surprising = (tag, token, bits, properties) =>
  el(
    tag,
    { className: "token", "--heat": Math.min(1, bits / ASTONISHING), ...properties },
    el("span", {}, visible(token)),
    el("small", {}, Math.abs(bits).toFixed(1)),
  );

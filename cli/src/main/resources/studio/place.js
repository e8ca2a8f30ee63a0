/** @typedef {{model?: string, view?: string, version?: number | string}} Place */

/** @param {Place} place */
export const link = (place) => `?${new URLSearchParams(/** @type {Record<string, string>} */ (place))}`;

/** @param {Place | string} place */
export function go(place) {
  history.pushState(null, "", typeof place === "string" ? place : link(place));
  dispatchEvent(new PopStateEvent("popstate"));
}

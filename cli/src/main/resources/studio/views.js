import { audit } from "./audit.js";
import { digits } from "./digits.js";
import { el, note } from "./dom.js";
import { form } from "./form.js";
import { language } from "./language.js";
import { link } from "./place.js";
import { report } from "./report.js";
import { step } from "./step.js";
import { training } from "./training.js";
import { use } from "./use.js";

/** @typedef {import("./api.js").Row} Row */
/**
 * What a poll finds. `version` is the row of the version on show, which may be its model's newest.
 * @typedef {{listed: import("./api.js").Answer, jobs: import("./api.js").Job[], version?: Row, isNewest: boolean}} News
 */
/** @typedef {{parts: Node[], update?: (news: News) => void}} View */

/**
 * The views of a model. Only the published version runs, so only some suit another.
 * @type {Record<string, {title: string, open: (card: Row) => View, tasks?: string[], states?: string[]}>}
 */
const VIEWS = {
  try: { title: "Try it", open: trial },
  report: { title: "Report", open: report, tasks: ["classify", "regress", "anomaly"], states: ["previous"] },
  step: { title: "One step", open: step, tasks: ["classify", "regress"] },
  audit: { title: "Audit", open: audit, tasks: ["language"] },
  training: { title: "Training", open: training, states: ["previous", "unfinished"] },
  use: { title: "Use it", open: use, states: ["previous", "unfinished"] },
};

/** @param {string | undefined} task */
export const viewsFor = (task) =>
  Object.entries(VIEWS).filter(([name, { tasks }]) => (task ? (tasks?.includes(task) ?? true) : name === "training"));

/** @param {string} name @param {Row} card @returns {View} */
export function open(name, card) {
  const { model, version, state } = card;
  if (state === "published" || VIEWS[name].states?.includes(state)) return VIEWS[name].open(card);
  const why =
    state === "previous"
      ? `Only the published version answers. Roll back to make version ${version} the published one.`
      : `Version ${version} can be used when it has finished training.`;
  const view = state === "previous" ? "use" : "training";
  return { parts: [el("section", {}, note(why), el("a", { href: link({ model, view }) }, VIEWS[view].title))] };
}

/** @param {Row} card */
function trial(card) {
  if (card.task === "language") return language(card);
  return card.task === "classify" && card.input_scale !== null && card.shape.startsWith("784-")
    ? digits(card)
    : form(card);
}

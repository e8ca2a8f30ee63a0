import { button, el, field, format, note } from "./dom.js";
import { Panel } from "./panel.js";
import { picker } from "./picker.js";
import { surprising } from "./tokens.js";

/** So many of the unmarked shapes are shown for comparison. */
const ORDINARY = 5;

/**
 * The statements of a source that do not fit what a model learnt.
 * @param {import("./api.js").Row} card
 * @returns {import("./views.js").View}
 */
export function audit({ model }) {
  /** @type {import("./picker.js").Source | undefined} */
  let source;
  const hint = () => note("Choose a log, a script or a table of statements, and audit it.");
  const column = el("input", {
    placeholder: "as in training",
    autocapitalize: "off",
    oninput: () => findings.say(hint()),
  });
  const findings = new Panel(
    "audit",
    "Audit",
    12,
    (rows, { shapes, unusual }) => {
      const marked = rows.filter((row) => row.unusual);
      const others = rows.filter((row) => !row.unusual).slice(0, ORDINARY);
      return [
        el("p", { className: "status" }, `${format(unusual)} of ${format(shapes)} shapes are unusual.`),
        marked.length < (unusual ?? 0) &&
          note(`These are the first ${marked.length}. The command lists all with --top 0.`),
        el("ol", { className: "statements marked" }, ...marked.map(statement)),
        others.length > 0 && el("h3", {}, "The oddest that are not marked"),
        el("ol", { className: "statements" }, ...others.map(statement)),
        note("Under each token is its surprisal in bits. Values are left out of a shape."),
      ];
    },
    picker((chosen) => {
      source = chosen;
      findings.say(hint());
    }),
    el(
      "div",
      { className: "row" },
      field("Column of statements", column),
      button(
        "Audit",
        () =>
          source && findings.ask("audit", model, { ...source.request, ...(column.value && { text: column.value }) }),
        "primary",
      ),
    ),
  );
  findings.say(hint());
  return { parts: [findings.element] };
}

/** @param {import("./api.js").Row} row */
function statement({ reason, score, count, users, first_seen, last_seen, tokens, surprisals, new: isNew }) {
  const seen = first_seen && (first_seen === last_seen ? `at ${first_seen}` : `from ${first_seen} to ${last_seen}`);
  const facts = [
    `score ${format(score)}`,
    isNew ? "new" : "known",
    count === 1 ? "run once" : `run ${format(count)} times`,
    users && `by ${users}`,
    seen,
  ];
  return el(
    "li",
    {},
    reason && el("p", { className: "reason" }, reason),
    el(
      "p",
      { className: "tokens" },
      .../** @type {string[]} */ (tokens).map((token, i) => surprising("span", token, surprisals[i])),
    ),
    note(facts.filter(Boolean).join(", ")),
  );
}

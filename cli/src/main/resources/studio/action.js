import { call, download, hasToken } from "./api.js";
import { button, el, failure, note } from "./dom.js";
import { Recipe } from "./recipe.js";

export const NO_TOKEN = "This needs the token. Open the address that sqlgrad serve printed.";

/**
 * A button that does something, with the command and the SQL that would do the same.
 * @param {string} label
 * @param {() => Parameters<typeof call> | string} request or else what the user has yet to do
 * @param {{done?: (answer: import("./api.js").Answer) => void, warning?: string}} [options] a warning must be confirmed
 */
export function action(label, request, { done, warning } = {}) {
  const recipe = new Recipe();
  const outcome = el("div", { className: "outcome", role: "status" });
  const start = button(label, () => (warning ? confirm(warning) : act()), warning ? "danger" : "primary");
  const element = el("div", { className: "action" }, el("p", {}, start), outcome, recipe.element);
  let turn = 0;

  /** @param {string} text */
  function confirm(text) {
    const cancel = button("Cancel", () => {
      outcome.replaceChildren();
      start.focus();
    });
    outcome.replaceChildren(
      el("p", {}, text),
      el("p", { className: "row" }, button(`Yes, ${label.toLowerCase()}`, act, "danger"), cancel),
    );
    cancel.focus();
  }

  async function act() {
    const asked = request();
    if (element.ariaBusy === "true") return;
    if (typeof asked === "string") return outcome.replaceChildren(note(asked));
    element.ariaBusy = "true";
    outcome.replaceChildren(note("Working…"));
    try {
      const answer = await call(asked[0], asked[1], asked[2] ?? {});
      if (answer.file) await download(answer.file, answer.name);
      outcome.replaceChildren(...[...answer.notices, ...(answer.file ? [`Saved ${answer.name}.`] : [])].map(note));
      done?.(answer);
    } catch (error) {
      outcome.replaceChildren(failure(/** @type {Error} */ (error).message));
    }
    element.ariaBusy = "false";
  }

  /** Call it when the request changes. */
  async function changed() {
    const [asked, mine] = [request(), ++turn];
    if (!hasToken()) return outcome.replaceChildren(note(NO_TOKEN));
    if (element.ariaBusy !== "true") outcome.replaceChildren();
    const nothing = { sql: null, command: null };
    recipe.element.ariaBusy = "true";
    const { sql, command } =
      typeof asked === "string"
        ? nothing
        : await call(asked[0], asked[1], { ...asked[2], dry_run: true }).catch(() => nothing);
    if (mine !== turn) return;
    recipe.show({ sql, command });
    recipe.element.ariaBusy = "false";
  }

  queueMicrotask(changed);
  return { element, changed };
}

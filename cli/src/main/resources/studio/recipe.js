import { button, el, format, note, present } from "./dom.js";

/** The query behind an answer, or the command and the SQL that would do what an action does. */
export class Recipe {
  #time = el("span");
  #title = new Text();
  #body = el("div");
  #shown = "";
  element = el("details", { hidden: true }, el("summary", {}, this.#title, this.#time), this.#body);

  /** @param {{sql: string | null, command?: string | null, ms?: number}} answer */
  show({ sql, command, ms }) {
    this.element.hidden = !sql && !command;
    this.#title.data = command ? "Command and SQL" : "SQL";
    this.#time.textContent = ms === undefined ? "" : `${format(Math.round(ms * 10) / 10)} ms`;
    const shown = JSON.stringify([sql, command]);
    if (shown === this.#shown) return;
    this.#shown = shown;
    this.#body.replaceChildren(
      ...present([
        command && code(command, "command"),
        command && note(sql ? "The same in SQL alone, on PostgreSQL:" : "No SQL does this alone."),
        sql && code(sql, "sql"),
        sql?.includes("nn_scratch") && note("It read a temporary copy of a file, so it cannot be run again."),
      ]),
    );
  }
}

/** @param {string} text @param {string} className */
function code(text, className) {
  const block = el("pre", { tabIndex: 0, className }, text);
  // Only a secure page has a clipboard, so the text is selected as well.
  const copy = button("Copy", async () => {
    getSelection()?.selectAllChildren(block);
    await navigator.clipboard?.writeText(text);
    copy.textContent = navigator.clipboard ? "Copied" : "Selected";
  });
  return el("div", { className: "code" }, block, copy);
}

import { call } from "./api.js";
import { button, el, format, present } from "./dom.js";

/** @typedef {(rows: import("./api.js").Row[]) => import("./dom.js").Child[]} Draw */

/** A card that shows the answer to one query, and can show the query too. */
export class Panel {
  #figure = el("div", { className: "figure" });
  #time = el("span");
  #sql = el("pre", { tabIndex: 0 });
  #copy = button("Copy", () => this.#copySql());
  #query = el("details", { hidden: true }, el("summary", {}, "SQL", this.#time), this.#sql, this.#copy);
  #draw;
  #shown = "";
  /** @type {Promise<void> | undefined} */
  #answering;
  /** @type {Parameters<typeof call> | undefined} */
  #wanted;

  /**
   * @param {string} id
   * @param {string} title
   * @param {number} span of twelve columns
   * @param {Draw} draw
   * @param {...import("./dom.js").Child} controls
   */
  constructor(id, title, span, draw, ...controls) {
    this.#draw = draw;
    this.element = el("section", { id, "--span": span }, el("h2", {}, title), ...controls, this.#figure, this.#query);
  }

  /**
   * Of the requests that come while one is under way, only the last is sent.
   * @param {Parameters<typeof call>} request
   */
  ask(...request) {
    this.#wanted = request;
    this.#answering ??= this.#answerAll();
    return this.#answering;
  }

  async #answerAll() {
    this.element.ariaBusy = "true";
    while (this.#wanted) {
      const sent = this.#wanted;
      this.#wanted = undefined;
      await call(...sent)
        .then((answer) => this.show(answer))
        .catch((error) => this.say(el("p", { className: "error" }, error.message)));
    }
    this.element.ariaBusy = "false";
    this.#answering = undefined;
  }

  /**
   * For a query that is slow enough to hold up the others.
   * @param {Parameters<typeof call>} request
   */
  askWhenSeen(...request) {
    const observer = new IntersectionObserver((entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      observer.disconnect();
      this.ask(...request);
    });
    observer.observe(this.element);
  }

  /** @param {import("./api.js").Answer} answer */
  show({ rows, sql, ms }) {
    // Drawing the same again would take away the focus, and a table's scroll.
    const shown = JSON.stringify(rows);
    if (shown !== this.#shown) this.#figure.replaceChildren(...present(this.#draw(rows)));
    this.#shown = shown;
    if (sql !== this.#sql.textContent) this.#sql.textContent = sql;
    this.#time.textContent = `${format(Math.round(ms * 10) / 10)} ms`;
    this.#copy.textContent = "Copy";
    this.#query.hidden = false;
  }

  /**
   * Shows something that no query gave.
   * @param {Node} content
   */
  say(content) {
    this.#shown = "";
    this.#figure.replaceChildren(content);
    this.#query.hidden = true;
  }

  /** Only a secure page has a clipboard, so the text is selected as well. */
  async #copySql() {
    getSelection()?.selectAllChildren(this.#sql);
    await navigator.clipboard?.writeText(this.#sql.textContent ?? "");
    this.#copy.textContent = navigator.clipboard ? "Copied" : "Selected";
  }
}

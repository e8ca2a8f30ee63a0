import { call } from "./api.js";
import { card, el, failure, note, present } from "./dom.js";
import { Recipe } from "./recipe.js";

/** @typedef {(rows: import("./api.js").Row[], answer: import("./api.js").Answer) => import("./dom.js").Child[]} Draw */

/** A card that shows the answer to one request. While a newer one is awaited, it is faded. */
export class Panel {
  #figure = el("div", { className: "figure" });
  #recipe = new Recipe();
  #draw;
  #shown = "";
  #outdated = false;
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
    this.element = card(id, title, span, ...controls, this.#figure, this.#recipe.element);
  }

  /**
   * Of the requests that come while one is under way, only the last is sent.
   * @param {Parameters<typeof call>} request
   */
  ask(...request) {
    this.#wanted = request;
    this.element.ariaBusy = "true";
    this.#answering ??= this.#answerAll();
    return this.#answering;
  }

  async #answerAll() {
    while (this.#wanted) {
      const sent = this.#wanted;
      [this.#wanted, this.#outdated] = [undefined, false];
      await call(...sent)
        .then((answer) => this.#outdated || this.show(answer))
        .catch((error) => this.#outdated || this.#replace(failure(error.message)));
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
  show(answer) {
    // Drawing the same again would take away the focus, and a table's scroll.
    const shown = JSON.stringify([answer.rows, answer.notices]);
    if (shown !== this.#shown)
      this.#figure.replaceChildren(...present(this.#draw(answer.rows, answer)), ...(answer.notices ?? []).map(note));
    this.#shown = shown;
    this.#recipe.show(answer);
  }

  /**
   * Shows something that no request gave, and drops the answers that are on their way.
   * @param {Node} content
   */
  say(content) {
    [this.#wanted, this.#outdated] = [undefined, true];
    this.element.ariaBusy = "false";
    this.#replace(content);
  }

  /** @param {Node} content */
  #replace(content) {
    this.#shown = "";
    this.#figure.replaceChildren(content);
    this.#recipe.element.hidden = true;
  }
}

import { attention } from "./attention.js";
import { button, el, field, format, note } from "./dom.js";
import { bars } from "./figures.js";
import { Panel } from "./panel.js";
import { surprising, visible } from "./tokens.js";

/** What to type for a token that stands for many. @type {Record<string, string>} */
const STAND_INS = {
  "<str>": "'text'",
  "<num>": "1",
  "<list>": "1, 2",
  "<param>": "?",
  "<unk>": "unknown",
  "<s>": "",
  "</s>": "",
};

/** What was last written for each model. @type {Map<string, string>} */
const drafts = new Map();

/**
 * An editor, and what a language model makes of its text.
 * @param {import("./api.js").Row} card
 * @returns {import("./views.js").View}
 */
export function language({ model, tokenizer, shape }) {
  const editor = el("textarea", {
    rows: 5,
    maxLength: 2000,
    spellcheck: false,
    autocapitalize: "off",
    ariaLabel: "Text",
  });
  editor.value = drafts.get(model) ?? (tokenizer.startsWith("sql") ? "SELECT count(*) FROM " : "");
  const beforeCaret = () => editor.value.slice(0, editor.selectionStart);
  let likeliest = "";
  let [suggested, typed] = [Promise.resolve(), Promise.resolve()];

  /** @param {string} token */
  function type(token) {
    const text = Object.hasOwn(STAND_INS, token) ? STAND_INS[token] : token;
    const spaced = tokenizer === "char" || text === "" ? text : `${/\S$/.test(beforeCaret()) ? " " : ""}${text} `;
    editor.focus();
    document.execCommand("insertText", false, spaced); // No other way of typing can be undone.
  }

  const next = new Panel("next", "What comes next", 5, (rows) => {
    likeliest = rows[0].token;
    return [
      bars(rows.map((row) => ({ label: button(visible(row.token), () => type(row.token), "token"), length: row.p }))),
    ];
  });
  const expected = el("p", { className: "note", role: "status" });
  const score = new Panel(
    "score",
    "Write",
    7,
    (rows) => [
      el(
        "p",
        { className: "tokens" },
        ...rows.slice(0, -1).map((row) =>
          surprising("button", row.token, row.surprisal, {
            type: "button",
            className: row.known ? "token" : "token unknown",
            onclick: () => {
              expected.textContent = `“${visible(row.token)}” cost ${format(row.surprisal)} bits. The likeliest token there was “${visible(row.expected)}”.`;
              near(row.token);
            },
          }),
        ),
      ),
      expected,
    ],
    editor,
    note("Ctrl+Enter takes the likeliest token."),
  );
  const heads = shape.includes("h") ? attention() : undefined;

  const token = el("input", { autocapitalize: "off", onchange: () => near(token.value) });
  const neighbours = new Panel(
    "neighbours",
    "Neighbours of a token",
    5,
    (rows) => [
      bars(
        rows.map((row) => ({
          label: button(visible(row.token), () => near(row.token), "token"),
          length: row.cosine,
          text: row.cosine?.toFixed(2),
        })),
      ),
    ],
    field("Token", token),
  );

  /** @param {string} text */
  function near(text) {
    token.value = text;
    neighbours.ask("neighbors", model, { token: text, top: 8 });
  }

  function suggest() {
    suggested = next.ask("next", model, { text: beforeCaret(), top: 8 });
  }

  function read() {
    drafts.set(model, editor.value);
    expected.textContent =
      "Under each token is its surprisal in bits. Choose one to see what was expected, and its neighbours.";
    suggest();
    score.ask("score", model, { text: editor.value });
    heads?.ask("attention", model, { text: editor.value });
  }

  editor.oninput = read;
  editor.onclick = suggest;
  editor.onkeyup = (event) => {
    if (/^(Arrow|Home|End)/.test(event.key)) suggest();
  };
  editor.onkeydown = (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    // Each press waits for the suggestions that follow the one before.
    typed = typed.then(() => suggested).then(() => type(likeliest));
  };
  read();
  neighbours.say(note("Type a token, or choose one in the text."));
  return { parts: [score, next, generator(model, editor), neighbours, heads].flatMap((panel) => panel?.element ?? []) };
}

/** @param {string} model @param {HTMLTextAreaElement} editor */
function generator(model, editor) {
  const temperature = el("input", { type: "number", min: 0, max: 5, step: 0.1, value: 0.7 });
  const topK = el("input", { type: "number", min: 0, max: 16000, value: 0 });
  let seed = 0;
  const generate = () => {
    const settings = { temperature: Number(temperature.value), top_k: Number(topK.value), samples: 3, seed: ++seed };
    panel.ask("generate", model, { text: editor.value, ...settings });
  };
  const panel = new Panel(
    "generate",
    "Let it go on",
    7,
    (rows) => rows.map((row) => el("pre", {}, row.generated)),
    el(
      "div",
      { className: "row" },
      field("Temperature", temperature),
      field("Top k (0 is all)", topK),
      button("Generate", generate, "primary"),
    ),
  );
  return panel;
}

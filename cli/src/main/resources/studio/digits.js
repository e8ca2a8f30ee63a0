import { list } from "./api.js";
import { confusion, judgedOn } from "./confusion.js";
import { button, el, note, percent } from "./dom.js";
import { bars, picture } from "./figures.js";
import { pad, SIDE } from "./pad.js";
import { Panel } from "./panel.js";

/** Tracing costs more than predicting, so it waits for the pen to rest. */
const REST_MS = 120;

/**
 * A classifier of images like MNIST's.
 * @param {import("./api.js").Row} card
 * @returns {import("./views.js").View}
 */
export function digits({ model, input_scale }) {
  const seen = el("span", { className: "seen" });
  let blank = true;
  let resting = 0;
  const hint = () => note("Draw a digit.");

  const answer = new Panel("answer", "What it reads", 4, (rows) =>
    blank
      ? [hint()]
      : [
          el("output", { className: "verdict" }, rows[0].label),
          bars(
            rows
              .slice(0, 20)
              .sort((a, b) => a.label.localeCompare(b.label, "en", { numeric: true }))
              .map((row) => ({ label: row.label, length: row.probability })),
          ),
        ],
  );
  const activations = new Panel("activations", "Each layer's activations", 4, (rows) =>
    blank
      ? [hint()]
      : [...Map.groupBy(rows, (row) => row.layer)].flatMap(([layer, units]) => [
          note(`Layer ${layer}: ${units.filter((unit) => unit.value > 0).length} of ${units.length} above zero`),
          picture(
            units.map((unit) => unit.value),
            Math.max(16, Math.ceil(Math.sqrt(2 * units.length))),
            `Activations of layer ${layer}`,
          ),
        ]),
  );
  const drawing = pad((pixels) => {
    clearTimeout(resting);
    blank = pixels.length === 0;
    seen.replaceChildren(
      ...(blank ? [] : [picture(pixels, SIDE, "The drawing, scaled and centred"), "as the network sees it"]),
    );
    if (blank) {
      answer.say(hint());
      activations.say(hint());
      return;
    }
    const input = pixels.map((ink) => ink * input_scale);
    answer.ask("predict", model, { input });
    activations.element.ariaBusy = "true";
    resting = setTimeout(() => activations.ask("activations", model, { input }), REST_MS);
  });

  const neurons = new Panel("neurons", "The first layer's weights", 12, (rows) => [
    el("div", { className: "gallery" }, ...rows.map((row) => picture(list(row.weights), SIDE, `Neuron ${row.neuron}`))),
    note("A picture for each neuron. Ink on green raises it, and ink on orange lowers it."),
  ]);
  const mistakes = new Panel("mistakes", "The worst mistakes", 6, (rows) => [
    note(rows.length === 0 ? "It makes none." : `On ${judgedOn(rows[0])}.`),
    el(
      "div",
      { className: "gallery" },
      ...rows.map((row) =>
        el(
          "figure",
          {},
          picture(list(row.input), SIDE, `An image labelled ${row.actual}`),
          el(
            "figcaption",
            {},
            el("b", {}, row.actual),
            " read as ",
            el("b", {}, row.predicted),
            el("br"),
            percent(row.probability),
          ),
        ),
      ),
    ),
  ]);
  neurons.ask("neurons", model);
  const judged = confusion(6);
  judged.askWhenSeen("confusion", model);
  mistakes.askWhenSeen("mistakes", model);

  const board = el(
    "section",
    { "--span": 4 },
    el("h2", {}, "Draw"),
    drawing.element,
    el("div", { className: "row" }, button("Clear", drawing.clear), seen),
    note("By keyboard: arrows move the pen, space lowers or lifts it, and escape clears."),
  );
  return { parts: [board, ...[answer, activations, neurons, judged, mistakes].map((panel) => panel.element)] };
}

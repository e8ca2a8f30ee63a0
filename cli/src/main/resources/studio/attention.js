import { button, el, field, note } from "./dom.js";
import { bars, scrolling } from "./figures.js";
import { Panel } from "./panel.js";
import { visible } from "./tokens.js";

const LAST_TOKENS = 32;

/** A heat map of one head at a time. */
export function attention() {
  const chooser = el("select");
  const map = el("div");
  const readout = el("div", { className: "readout", role: "status" });
  /** @type {Map<string, import("./api.js").Row[]>} */
  let heads = new Map();

  function draw() {
    const all = heads.get(chooser.value) ?? [];
    const first = (all.at(-1)?.pos ?? 0) - LAST_TOKENS;
    const cells = all.filter((row) => row.attended_pos > first);
    const lines = [...Map.groupBy(cells, (row) => row.pos).values()];
    const tokens = lines.map(([row]) => visible(row.token));

    /** @param {number} i */
    const read = (i) =>
      readout.replaceChildren(
        el("p", {}, `Where “${tokens[i]}” looks`),
        bars(
          lines[i]
            .toSorted((a, b) => b.weight - a.weight)
            .slice(0, 8)
            .map((row) => ({
              label: tokens[lines.findIndex(([{ pos }]) => pos === row.attended_pos)],
              length: row.weight,
            })),
        ),
      );

    if (lines.length > 0) read(lines.length - 1);
    map.replaceChildren(
      scrolling(
        el("tr", {}, el("td"), ...tokens.map((token) => el("th", { scope: "col" }, el("span", {}, token)))),
        ...lines.map((line, i) =>
          el(
            "tr",
            {},
            el(
              "th",
              { scope: "row" },
              button(tokens[i], () => read(i), "token"),
            ),
            ...lines.map(([{ pos }]) => {
              const weight = line.find((row) => row.attended_pos === pos)?.weight ?? 0;
              return el("td", { "--heat": weight, onclick: () => read(i) });
            }),
          ),
        ),
      ),
    );
  }

  chooser.onchange = draw;
  return new Panel(
    "attention",
    "Attention",
    12,
    (rows) => {
      heads = Map.groupBy(rows, (row) => `Layer ${row.layer}, head ${row.head}`);
      if (chooser.length === 0) chooser.append(...[...heads.keys()].map((name) => new Option(name)));
      draw();
      return [
        el("div", { className: "beside" }, map, readout),
        note("Each row shows where its token looks in order to predict the next. Choose a token for its weights."),
      ];
    },
    field("Head", chooser),
  );
}

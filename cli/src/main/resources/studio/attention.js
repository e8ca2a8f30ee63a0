import { el, field, note, percent } from "./dom.js";
import { scrolling } from "./figures.js";
import { Panel } from "./panel.js";

const LAST_TOKENS = 32;

/** A heat map of one head at a time. @param {(token: string) => string} visible */
export function attention(visible) {
  const chooser = el("select");
  const map = el("div");
  /** @type {Map<string, import("./api.js").Row[]>} */
  let heads = new Map();

  function draw() {
    const all = heads.get(chooser.value) ?? [];
    const first = (all.at(-1)?.pos ?? 0) - LAST_TOKENS;
    const cells = all.filter((row) => row.attended_pos > first);
    const lines = [...Map.groupBy(cells, (row) => row.pos).values()];
    const tokens = lines.map(([row]) => visible(row.token));
    map.replaceChildren(
      scrolling(
        el("tr", {}, el("td"), ...tokens.map((token) => el("th", { scope: "col" }, el("span", {}, token)))),
        ...lines.map((line, i) =>
          el(
            "tr",
            {},
            el("th", { scope: "row" }, tokens[i]),
            ...lines.map(([{ pos }], j) => {
              const weight = line.find((row) => row.attended_pos === pos)?.weight ?? 0;
              return el("td", { "--heat": weight, title: `${tokens[i]} to ${tokens[j]}: ${percent(weight)}` });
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
      return [map, note("Each row shows where its token looks in order to predict the next.")];
    },
    field("Head", chooser),
  );
}

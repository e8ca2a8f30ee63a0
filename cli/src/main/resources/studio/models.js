import { call } from "./api.js";
import { button, el, note, percent } from "./dom.js";
import { table } from "./figures.js";
import { Panel } from "./panel.js";

/** @type {Record<string, [title: string, about: string]>} */
const DEMOS = {
  demo_sql: ["A language model of SQL", "It learns from the bundled queries over a small shop."],
  demo_digits: ["A reader of handwritten digits", "It learns from the 60,000 images of MNIST, which are fetched once."],
};

/**
 * All models side by side, and the demos to train.
 * @param {(model: string, view: string) => string} link
 * @param {(address: string) => void} go
 * @returns {import("./app.js").View}
 */
export function models(link, go) {
  const comparison = new Panel("comparison", "Models in this database", 12, (rows) =>
    rows.length === 0
      ? [
          note("There are none yet. Train a demo below, or make one of your own:"),
          el("pre", {}, "sqlgrad train churn --from customers --target churned"),
          note("A DuckDB file admits one process, so stop the studio before you run that."),
        ]
      : [
          table(rows, [
            ["model", "Model", (model) => el("a", { href: link(model, "try") }, model)],
            ["status", "Status"],
            ["task", "Task"],
            ["shape", "Shape"],
            ["parameters", "Parameters"],
            ["epochs", "Epochs"],
            ["seconds", "Seconds of steps"],
            ["validation_loss", "Validation loss"],
            ["validation_accuracy", "Validation accuracy", percent],
            ["validation_auc", "Validation AUC"],
            ["validation_rmse", "Validation RMSE"],
            ["test_accuracy", "Test accuracy", percent],
          ]),
        ],
  );
  const cards = Object.keys(DEMOS).map((model) => demo(model, link, go));
  return {
    parts: [comparison.element, ...cards.map((card) => card.element)],
    update(listed, demos) {
      comparison.show(listed);
      for (const card of cards) card.update(listed, demos);
    },
  };
}

/** @param {string} model @param {(model: string, view: string) => string} link @param {(address: string) => void} go */
function demo(model, link, go) {
  const [title, about] = DEMOS[model];
  const progress = el("progress", { ariaLabel: title, hidden: true });
  const message = note("");
  let watching = false;
  const start = button(
    `Train ${model}`,
    () => {
      watching = true;
      history.replaceState(null, "", link(model, "models"));
      call("demos", model, {}).catch((error) => message.replaceChildren(error.message));
    },
    "primary",
  );
  return {
    element: el(
      "section",
      { id: model, "--span": 6 },
      el("h2", {}, title),
      el("p", {}, about),
      el("p", {}, start),
      progress,
      message,
    ),
    /** @param {import("./api.js").Answer} listed @param {import("./api.js").Demo[]} demos */
    update(listed, demos) {
      const status = demos.find((candidate) => candidate.model === model);
      const running = status?.state === "running";
      const states = listed.rows.filter((row) => row.model === model).map((row) => row.status);
      const label = states.includes("interrupted")
        ? `Go on with ${model}`
        : `Train ${model}${states.includes("ready") ? " again" : ""}`;
      Object.assign(start, { textContent: running ? `Watch ${model}` : label });
      Object.assign(progress, { hidden: !running, value: status?.progress ?? 0 });
      Object.assign(message, {
        textContent: status?.message,
        className: status?.state === "failed" ? "error" : "note",
      });
      // There are curves to watch once its rows are in the database.
      if (watching && listed.rows.some((row) => row.model === model && row.status === "training")) {
        watching = false;
        go(link(model, "training"));
      }
    },
  };
}

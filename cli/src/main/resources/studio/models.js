import { call } from "./api.js";
import { button, el, note, percent } from "./dom.js";
import { table } from "./figures.js";
import { Panel } from "./panel.js";
import { go, link } from "./place.js";

/** @type {Record<string, [title: string, about: string]>} */
const DEMOS = {
  demo_sql: ["A language model of SQL", "It learns from the bundled queries over a small shop."],
  demo_digits: ["A reader of handwritten digits", "It learns from the 60,000 images of MNIST, which are fetched once."],
};

/**
 * All models side by side, and the demos to train.
 * @returns {import("./views.js").View}
 */
export function models() {
  const comparison = new Panel("comparison", "Models in this database", 12, (rows) =>
    rows.length === 0
      ? [
          el(
            "p",
            {},
            "There are none yet. Train a demo below, or ",
            el("a", { href: link({ view: "new" }) }, "a model of your own"),
            ".",
          ),
        ]
      : [
          table(rows, [
            ["model", "Model", (model) => el("a", { href: link({ model }) }, model)],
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
  const cards = Object.keys(DEMOS).map((model) => demo(model));
  return {
    parts: [comparison.element, ...cards.map((card) => card.element)],
    update({ listed, jobs }) {
      comparison.show(listed);
      for (const card of cards) card.update(listed, jobs);
    },
  };
}

/** @param {string} model */
function demo(model) {
  const [title, about] = DEMOS[model];
  const progress = el("progress", { ariaLabel: title, hidden: true });
  const message = note("");
  let watching = false;
  const start = button(
    `Train ${model}`,
    () => {
      watching = true;
      history.replaceState(null, "", link({ model, view: "models" }));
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
    /** @param {import("./api.js").Answer} listed @param {import("./api.js").Job[]} jobs */
    update(listed, jobs) {
      const status = jobs.find((candidate) => candidate.model === model);
      const running = status?.state === "running";
      const states = listed.rows.filter((row) => row.model === model).map((row) => row.status);
      const label = states.includes("interrupted")
        ? `Go on with ${model}`
        : `Train ${model}${states.includes("ready") ? " again" : ""}`;
      Object.assign(start, { textContent: running ? `Watch ${model}` : label });
      Object.assign(progress, { hidden: !running, value: status?.progress ?? 0 });
      Object.assign(message, {
        textContent: status?.message ?? "",
        className: status?.state === "failed" ? "error" : "note",
      });
      // There are curves to watch once its rows are in the database.
      if (watching && listed.rows.some((row) => row.model === model && row.status === "training")) {
        watching = false;
        go({ model, view: "training" });
      }
    },
  };
}

import { call } from "./api.js";
import { chart } from "./chart.js";
import { failure, format, note, percent } from "./dom.js";
import { facts, table } from "./figures.js";
import { Panel } from "./panel.js";
import { run } from "./run.js";

/**
 * A version's shape, and how its training goes.
 * @param {import("./api.js").Row} card
 * @returns {import("./views.js").View}
 */
export function training({ model, task, version, state, kept_epoch }) {
  const shape = new Panel("card", `Shape and size of version ${version}`, 6, ([card]) => [
    facts([
      ["Shape", card.shape],
      ["Parameters", card.parameters],
      ["Examples", card.examples],
      ["Optimiser", card.optimizer],
      ["Batch", card.batch],
      ["Rate", `${card.lr}, ${card.schedule}`],
    ]),
  ]);
  const layers = new Panel("layers", "Layers", 6, (rows) => [
    table(rows, [
      ["layer", "Layer"],
      ["kind", "Kind"],
      ["inputs", "Inputs"],
      ["units", "Units"],
      ["heads", "Heads"],
      ["parameters", "Parameters"],
    ]),
  ]);
  const hasAccuracy = task === "classify" || task === "language";
  /** @type {import("./api.js").Row[]} */
  let scored = [];

  /**
   * Its legend has the epoch that was kept, or else the latest.
   * @param {string} split @param {string} key @param {(value: number) => string} show
   */
  function curve(split, key, show) {
    const rows = scored.filter((row) => row[key] !== null);
    const kept = state !== "unfinished" && rows.find((row) => row.epoch === kept_epoch);
    const headline = kept || rows.at(-1);
    const name =
      headline && `${split} ${show(headline[key])} at epoch ${headline.epoch}${kept ? ", which was kept" : ""}`;
    return { name, className: split, points: rows.map((row) => point(row.step, row[key])) };
  }

  /** @param {string} title @param {import("./chart.js").Series[]} series @param {(value: number) => string} show */
  function curves(title, series, show) {
    const drawn = series.filter(({ points }) => points.length > 0);
    if (drawn.length === 0) return [note("No epoch has been scored yet.")];
    const last = Math.max(...drawn.flatMap(({ points }) => points.map(([step]) => step)));
    const figure = chart(drawn, { title: "steps", range: [0, last] }, { title, show });
    const kept = state !== "unfinished" && scored.find((row) => row.epoch === kept_epoch);
    const place =
      kept && drawn.find(({ className }) => className === "validation")?.points.find(([step]) => step === kept.step);
    if (place) figure.mark(place);
    return [figure.element];
  }

  const loss = new Panel("loss", "Loss", hasAccuracy ? 6 : 12, (rows) => {
    const points = rows.map((row) => point(row.step, row.loss));
    const own = { name: "training, at each checkpoint", className: "training", points };
    return curves(
      "loss",
      [own, curve("validation", "validation_loss", format), curve("test", "test_loss", format)],
      format,
    );
  });
  const accuracy = new Panel("accuracy", "Accuracy", 6, () =>
    curves(
      "accuracy",
      [curve("validation", "validation_accuracy", percent), curve("test", "test_accuracy", percent)],
      (share) => `${format(100 * share)}%`,
    ),
  );
  const epochs = new Panel("epochs", "Epochs", 12, (rows) => [
    table(rows.toReversed(), [
      ["epoch", "Epoch", (epoch) => `${epoch}${state !== "unfinished" && epoch === kept_epoch ? " (kept)" : ""}`],
      ["step", "Steps so far"],
      ["examples", "Examples"],
      ["seconds", "Seconds"],
      ["ms_per_step", "ms a step"],
      ["lr", "Rate"],
      ["loss", "Loss"],
      ["validation_loss", "Validation loss"],
      ["validation_accuracy", "Validation accuracy", percent],
      ["validation_auc", "Validation AUC"],
      ["validation_rmse", "Validation RMSE"],
      ["test_accuracy", "Test accuracy", percent],
    ]),
  ]);
  const traffic = new Panel("traffic", "What one epoch put through PostgreSQL", 12, (rows) => {
    const fullest = rows.reduce((most, row) => (row.examples >= most.examples ? row : most), rows[0] ?? {});
    traffic.element.hidden = (fullest.buffer_hits ?? null) === null;
    return [
      facts([
        ["Epoch", fullest.epoch],
        ["Table rows", fullest.table_rows],
        ["Buffers found in memory", fullest.buffer_hits],
        ["Buffers read", fullest.buffer_reads],
        ["Bytes of temporary files", fullest.temp_bytes],
      ]),
    ];
  });
  traffic.element.hidden = true;
  const byEpoch = hasAccuracy ? [accuracy, traffic, epochs] : [traffic, epochs];
  const progress = run(model);
  const about = { model, version };
  let steps = -1;

  async function follow() {
    const [history, losses] = await Promise.all([call("version/epochs", about), call("version/losses", about)]);
    scored = history.rows;
    loss.show(losses);
    for (const panel of byEpoch) panel.show(history);
  }

  shape.ask("version/card", about);
  layers.ask("version/layers", about);
  return {
    parts: [...progress.parts, ...[shape, layers, loss, ...byEpoch].map((panel) => panel.element)],
    update(news) {
      progress.update(news);
      if (news.version?.steps === steps) return;
      steps = news.version?.steps;
      follow().catch((error) => loss.say(failure(error.message)));
    },
  };
}

/** @param {number} x @param {number} y @returns {import("./chart.js").Point} */
const point = (x, y) => [x, y];

import { call } from "./api.js";
import { chart } from "./chart.js";
import { el, format, note, percent } from "./dom.js";
import { facts, table } from "./figures.js";
import { Panel } from "./panel.js";

/**
 * A model's shape, and how its training goes.
 * @param {import("./api.js").Row} card
 * @returns {import("./app.js").View}
 */
export function training({ model, task }) {
  const shape = new Panel("card", "Shape and size", 6, ([card]) => [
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
    rows.length === 0
      ? note("They are listed once the model is published.")
      : table(rows, [
          ["layer", "Layer"],
          ["kind", "Kind"],
          ["inputs", "Inputs"],
          ["units", "Units"],
          ["heads", "Heads"],
          ["parameters", "Parameters"],
        ]),
  ]);
  const hasAccuracy = task === "classify" || task === "language";
  const loss = new Panel("loss", "Loss", hasAccuracy ? 6 : 12, (rows) =>
    chart(rows, { training: "loss", validation: "validation_loss", test: "test_loss" }, format),
  );
  const accuracy = new Panel("accuracy", "Accuracy", 6, (rows) =>
    chart(rows, { validation: "validation_accuracy", test: "test_accuracy" }, percent),
  );
  const epochs = new Panel("epochs", "Epochs", 12, (rows) => [
    table(rows.toReversed(), [
      ["epoch", "Epoch"],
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
  const curves = hasAccuracy ? [loss, accuracy, traffic, epochs] : [loss, traffic, epochs];
  const status = el("p", { className: "status", role: "status" });
  let seen = "";

  shape.ask("card", model);
  layers.ask("layers", model);
  return {
    parts: [status, ...[shape, layers, ...curves].map((panel) => panel.element)],
    update(listed, demos) {
      const own = listed.rows.filter((row) => row.model === model);
      const unfinished = own.find((row) => row.status !== "ready");
      const demo = demos.find((job) => job.model === model && job.state !== "idle" && job.state !== "done");
      const text =
        demo?.message ??
        (unfinished?.status === "training"
          ? "In training."
          : `Interrupted. It goes on from its checkpoint with sqlgrad train ${model} --resume or, for a demo, from All models.`);
      status.textContent = unfinished || demo ? text : "";
      if (JSON.stringify(own) === seen) return;
      seen = JSON.stringify(own);
      call("epochs", model).then(
        (answer) => curves.map((panel) => panel.show(answer)),
        (error) => status.replaceChildren(error.message),
      );
    },
  };
}

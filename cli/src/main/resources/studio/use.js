import { action } from "./action.js";
import { card, check, el, field, note } from "./dom.js";
import { picker, stem } from "./picker.js";
import { go } from "./place.js";

/**
 * What can be done with a model. All of it acts on the model's name, and so on its published version.
 * @param {import("./api.js").Row} card
 * @returns {import("./views.js").View}
 */
export function use({ model, task, version, state }) {
  const published = state === "published";
  const back = action("Roll back", () => ["rollback", model], { done: () => go({ model, view: "training" }) });
  const drop = action("Drop", () => ["drop", model], {
    warning: `Every version of “${model}” will be lost, and its views will fail.`,
    done: () => go({ view: "models" }),
  });
  return {
    parts: [
      ...(published && task !== "language" ? [view(model), score(model)] : []),
      ...(published
        ? [
            card(
              "export",
              "Export",
              4,
              note(`Version ${version} as one text file, which any engine imports.`),
              action("Export", () => ["export", model]).element,
            ),
          ]
        : []),
      card(
        "rollback",
        "Roll back",
        4,
        note("Publishes the previous version again. Doing it twice undoes it."),
        back.element,
      ),
      card("drop", "Drop", 4, note("Removes the model from the database."), drop.element),
    ],
  };
}

/** @param {string} model */
function view(model) {
  /** @type {import("./picker.js").Source | undefined} */
  let source;
  let suggested = "";
  const name = el("input", { autocapitalize: "off" });
  const replace = el("input", { type: "checkbox" });
  const create = action("Create the view", () =>
    source && name.value
      ? ["view", model, { ...source.request, view: name.value, replace: replace.checked }]
      : "Choose a table, and name the view.",
  );
  name.oninput = replace.onchange = create.changed;
  const chooser = picker(
    (chosen) => {
      source = chosen;
      if (chosen && name.value === suggested) name.value = suggested = `${stem(chosen)}_scored`;
      create.changed();
    },
    { model, files: false },
  );
  return card(
    "create-view",
    "A scoring view",
    6,
    note("It scores a table's current rows with whichever version is published."),
    chooser,
    el("div", { className: "row" }, field("Name of the view", name), check("Replace it", replace)),
    create.element,
  );
}

/** @param {string} model */
function score(model) {
  /** @type {import("./picker.js").Source | undefined} */
  let source;
  const save = action("Score and download", () =>
    source ? ["scored", model, source.request] : "Choose a table or a file.",
  );
  const chooser = picker(
    (chosen) => {
      source = chosen;
      save.changed();
    },
    { model },
  );
  return card(
    "scored",
    "Score a file or a table",
    6,
    note("You get its rows with their predictions, as CSV."),
    chooser,
    save.element,
  );
}

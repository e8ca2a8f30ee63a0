import { action } from "./action.js";
import { hasToken } from "./api.js";
import { card, el, format } from "./dom.js";

/** How each run's source was read, which going on with it needs again. @type {Map<string, object>} */
export const sources = new Map();

/**
 * How a model's run is going, whoever started it.
 * @param {string} model
 * @returns {Required<import("./views.js").View>}
 */
export function run(model) {
  const status = el("p", { role: "status" });
  const progress = el("progress", { ariaLabel: "Progress of the run" });
  const notices = el("ul", { className: "note" });
  const stop = action("Stop", () => ["stop", model]).element;
  const resume = action("Go on from the checkpoint", () => [
    "train",
    model,
    { ...sources.get(model), resume: true },
  ]).element;
  Object.assign(stop, { id: "stop" });
  Object.assign(resume, { id: "resume" });
  const element = card("run", "The run", 12, status, progress, notices, stop, resume);
  return {
    parts: [element],
    update({ listed, jobs, version, isNewest }) {
      const latest = jobs.find((candidate) => candidate.model === model && candidate.state !== "idle");
      const job = isNewest ? latest : undefined;
      const running = job?.state === "running";
      const unfinished = version?.status === "training" || version?.status === "interrupted";
      const exists = listed.rows.some((row) => row.model === model);
      const position = `step ${format(version?.steps)} of ${format(version?.last_step)}`;
      let text = job?.message ?? (exists ? "" : `There is no model “${model}”.`);
      if (!running && version?.status === "training") text = `In training elsewhere, at ${position}.`;
      else if (!running && version?.status === "interrupted")
        text = `Interrupted at ${position}. ${job?.state === "failed" ? job.message : ""}`;
      element.hidden = text === "";
      if (status.textContent !== text) status.textContent = text;
      status.className = job?.state === "failed" ? "error" : "status";
      progress.hidden = !running && !unfinished;
      if (unfinished) progress.value = version.steps / version.last_step;
      else progress.removeAttribute("value");
      const lines = job?.notices ?? [];
      if (lines.join("") !== notices.textContent) notices.replaceChildren(...lines.map((line) => el("li", {}, line)));
      stop.hidden = !running || !hasToken();
      resume.hidden = running || version?.status !== "interrupted";
    },
  };
}

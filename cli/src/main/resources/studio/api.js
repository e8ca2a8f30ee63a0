/** @typedef {Record<string, any>} Row */
/**
 * A question's rows and query, or an action's outcome with the command and SQL that would do the same.
 * @typedef {{rows: Row[], sql: string | null, ms: number, command?: string | null, notices?: string[], file?: string, name?: string, shapes?: number, unusual?: number}} Answer
 */
/** @typedef {{model: string, state: string, progress: number, message: string, notices?: string[]}} Job */

function takeToken() {
  const offered = new URLSearchParams(location.hash.slice(1)).get("token");
  if (!offered) return false;
  sessionStorage.setItem("token", offered);
  history.replaceState(null, "", location.pathname + location.search);
  return true;
}

takeToken();
// Pasting the printed address over an open page changes only the fragment.
addEventListener("hashchange", () => takeToken() && location.reload());

export const hasToken = () => sessionStorage.getItem("token") !== null;

/** @param {string} path @param {Record<string, any>} parameters @param {BodyInit} [body] */
async function send(path, parameters, body) {
  const token = sessionStorage.getItem("token");
  const response = await fetch(`api/${path}?${new URLSearchParams(parameters)}`, {
    method: body ? "POST" : "GET",
    headers: token ? { Authorization: `Bearer ${token}` } : {},
    body,
  }).catch(() => {
    throw new Error("The studio does not answer. Is sqlgrad serve still running?");
  });
  // A studio that was started again has another token.
  if (response.status === 401) sessionStorage.removeItem("token");
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}

/**
 * @param {string} path
 * @param {string | {model: string, version: number}} [about] a model, or one version of it
 * @param {object} [body] makes it a POST
 * @returns {Promise<any>}
 */
export async function call(path, about, body) {
  const parameters = typeof about === "string" ? { model: about } : (about ?? {});
  return (await send(path, parameters, body && JSON.stringify(body))).json();
}

/**
 * @param {File} file
 * @returns {Promise<string>} the id by which a request names it
 */
export async function upload(file) {
  const most = (await call("database")).largest_upload;
  if (file.size > most) throw new Error(`An upload holds at most ${most >> 20} MB. Use sqlgrad load for ${file.name}.`);
  return (await (await send("files", { name: file.name }, file)).json()).file;
}

/** @param {string} file its id @param {string} name */
export async function download(file, name) {
  const href = URL.createObjectURL(await (await send("files", { file })).blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * An array, which SQL Server sends as JSON text.
 * @param {any} value
 * @returns {any[]}
 */
export const list = (value) => (typeof value === "string" ? JSON.parse(value) : (value ?? []));

/** @typedef {Record<string, any>} Row */
/** @typedef {{rows: Row[], sql: string, ms: number}} Answer */
/** @typedef {{model: string, state: string, progress: number, message: string}} Demo */

const offered = new URLSearchParams(location.hash.slice(1)).get("token");
if (offered) {
  sessionStorage.setItem("token", offered);
  history.replaceState(null, "", location.pathname + location.search);
}

/**
 * @param {string} path
 * @param {string} [model]
 * @param {object} [body] makes it a POST
 * @returns {Promise<any>}
 */
export async function call(path, model, body) {
  const token = sessionStorage.getItem("token");
  const response = await fetch(`api/${path}${model === undefined ? "" : `?${new URLSearchParams({ model })}`}`, {
    method: body ? "POST" : "GET",
    headers: { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) },
    body: body && JSON.stringify(body),
  }).catch(() => {
    throw new Error("The studio does not answer. Is sqlgrad serve still running?");
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

/**
 * An array, which SQL Server sends as JSON text.
 * @param {any} value
 * @returns {any[]}
 */
export const list = (value) => (typeof value === "string" ? JSON.parse(value) : (value ?? []));

// Calls the tool that serves the page. `editor.d.ts` has the calls.

const TOOL_IS_GONE = "The tool has gone, or is not answering. Run `cargo statescript edit` again, and open its new address.";

/** The address's fragment holds the token, which so is never sent by itself, and the open item. */
const fragment = () => new URLSearchParams(location.hash.slice(1));

/**
 * Throws an error with a message for the user if the tool refuses, or is gone.
 * @template {keyof Calls} Name
 * @param {Name} name
 * @param {Calls[Name][0]} body
 * @returns {Promise<Calls[Name][1]>}
 */
async function call(name, body) {
  const headers = { "Content-Type": "application/json", "X-Token": fragment().get("token") ?? "" };
  const response = await fetch(`/api/${name}`, { method: "POST", headers, body: JSON.stringify(body) }).catch(() => null);
  if (!response) throw new Error(TOOL_IS_GONE);
  const answer = await response.json().catch(() => null);
  if (!response.ok || !answer) throw new Error(answer?.error ?? `The tool answered with status ${response.status}.`);
  return answer;
}

/** @param {unknown} error */
const messageOf = (error) => (error instanceof Error ? error.message : String(error));

// Asking the server, which alone knows the rules. A refusal is thrown, with its line as the message.

import { untilReleased } from "./taps.js";

const PATIENCE_MS = 30_000;
const SILENT = "The server does not answer. Is hexsolve serve still running?";

/** A stream's `signal` takes the place of the time limit. */
export async function send(path, body, signal) {
  const sent = body && { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) };
  const response = await fetch(`api/${path}`, { ...sent, signal: signal ?? AbortSignal.timeout(PATIENCE_MS) }).catch(noAnswer);
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({}));
  throw Object.assign(new Error(refusal.error ?? `The server failed (${response.status}).`), { status: response.status });
}

function noAnswer() {
  throw new Error(SILENT);
}

/** The answer waits while a control is held down, since it may redraw that control. */
export const ask = (path, body) => send(path, body).then((response) => response.json().catch(noAnswer)).finally(untilReleased);

/** Hands each line of a streamed answer to `receive`. Aborting `signal` stops the search behind it. */
export async function follow(path, body, signal, receive) {
  try {
    const reader = (await send(path, body, signal)).body.pipeThrough(new TextDecoderStream()).getReader();
    let rest = "";
    for (let chunk; !(chunk = await reader.read().catch(noAnswer)).done && !signal.aborted; ) {
      const lines = (rest + chunk.value).split("\n");
      rest = lines.pop();
      await untilReleased();
      if (!signal.aborted) lines.forEach((line) => receive(JSON.parse(line)));
    }
  } catch (error) {
    if (!signal.aborted) throw error;
  }
}

let [queue, waiting] = [Promise.resolve(), 0];

/**
 * Runs the user's actions one after another, so that each starts from what the last one left.
 * The queue handles a promise of its own, so a failure that the caller ignores still reaches the page's alert.
 */
export async function inTurn(action) {
  document.body.setAttribute("aria-busy", String(++waiting > 0));
  const done = queue.then(action);
  queue = done.catch(() => {});
  try {
    return await done;
  } finally {
    document.body.setAttribute("aria-busy", String(--waiting > 0));
  }
}

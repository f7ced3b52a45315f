// Asking the server, which alone knows the rules. A refusal is thrown, with its line as the message.

async function send(path, body, signal) {
  const sent = body && { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) };
  const response = await fetch(`api/${path}`, { ...sent, signal }).catch((error) => {
    throw signal?.aborted ? error : new Error("The server does not answer. Is hexsolve serve still running?");
  });
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({ error: `The server failed (${response.status}).` }));
  throw new Error(refusal.error);
}

export const ask = async (path, body) => (await send(path, body)).json();

/** Hands each line of a streamed answer to `receive`. Aborting `signal` stops the search behind it. */
export async function follow(path, body, signal, receive) {
  try {
    const reader = (await send(path, body, signal)).body.pipeThrough(new TextDecoderStream()).getReader();
    let rest = "";
    for (let chunk; !(chunk = await reader.read()).done && !signal.aborted; ) {
      const lines = (rest + chunk.value).split("\n");
      rest = lines.pop();
      lines.forEach((line) => receive(JSON.parse(line)));
    }
  } catch (error) {
    if (!signal.aborted) throw error;
  }
}

let [queue, waiting] = [Promise.resolve(), 0];

/** Runs the user's actions one after another, so that each starts from what the last one left. */
export function inTurn(action) {
  waiting += 1;
  document.body.ariaBusy = "true";
  const done = queue.then(action).finally(() => (document.body.ariaBusy = String(--waiting > 0)));
  queue = done.catch(() => {});
  return done;
}

// Talking to the server.

import { parseExactly } from "./dom.js";

export async function request(method, path, body) {
  const options = { method, headers: { "Content-Type": "application/json" } };
  const response = await fetch(`api/${path}`, { ...options, body: JSON.stringify(body) });
  if (response.ok) return response;
  const problem = await response.json().catch(() => ({}));
  const error = new Error(problem.detail ?? `The server answered ${response.status}.`);
  throw Object.assign(error, { status: response.status });
}

export const json = async (method, path) => parseExactly(await (await request(method, path)).text());

export async function* eventsOf(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  try {
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      const events = (rest + chunk.value).split("\n\n");
      rest = events.pop(); // the network may cut an event in two
      for (const event of events) yield parseExactly(event.slice("data: ".length));
    }
  } finally {
    reader.cancel().catch(() => {}); // a browser has only a few connections to each server
  }
}

// Draw a message: what was said, called, decided and returned.

import { make } from "./dom.js";

export const DECIDED = { approve: "Approved", edit: "Approved with edits", reject: "Rejected" };

const step = (kind, label, content) =>
  make("div", { className: `step ${kind}` }, make("span", { className: "label" }, label), content);
const written = (args) => args.map(([key, value]) => `${key}=${JSON.stringify(value)}`).join(", ");

export function drawMessage(message) {
  if (message.role === "user") return [make("p", { className: "user" }, message.text)];
  if (message.role === "tool") {
    const text = make("samp", {}, message.text);
    if (message.rejected) return [step("rejected", "Model is told", text)];
    return [message.failed ? step("failed", "Tool error", text) : step("result", "Tool result", text)];
  }
  const calls = message.tool_calls.flatMap(drawCall);
  if (!message.text && calls.length) return calls;
  const text = message.text || "(The model gave an empty answer.)";
  return [make("p", { className: "assistant" }, text, make("small", {}, message.model)), ...calls];
}

function drawCall({ name, args, decision }) {
  const used = decision?.args ?? args;
  const code = make("code", {}, make("b", {}, name), `(${written(Object.entries(used))})`);
  const call = step("call", "Tool call", code);
  if (!decision) return [call];
  const words = make("span", {}, `${DECIDED[decision.type]}.`);
  const changed = ([key, value]) => JSON.stringify(value) !== JSON.stringify(used[key]);
  const replaced = written(Object.entries(args).filter(changed));
  if (replaced) words.append(" The model had asked for ", make("code", {}, replaced), ".");
  if (decision.type === "reject") words.append(" The tool did not run.");
  return [call, step("decision", "Decision", words)];
}

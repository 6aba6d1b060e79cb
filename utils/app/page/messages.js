// Draw a conversation: what was said, called, decided and returned.

import { make } from "./dom.js";

export const DECIDED = { approve: "Approved", edit: "Approved with edits", reject: "Rejected" };

const step = (kind, label, content) =>
  make("div", { className: `step ${kind}` }, make("span", { className: "label" }, label), content);
const written = (args) => args.map(([key, value]) => `${key}=${JSON.stringify(value)}`).join(", ");

// Each result stands under its own call, whatever order the results came in.
export function drawMessages(messages) {
  const groups = [];
  let unanswered = [];
  for (const message of messages) {
    if (message.role === "tool") {
      const at = unanswered.findIndex(({ id }) => id === message.call_id);
      if (at < 0) groups.push([drawResult(message)]);
      else unanswered.splice(at, 1)[0].nodes.push(drawResult(message));
    } else {
      unanswered = (message.tool_calls ?? []).map((call) => ({ id: call.id, nodes: drawCall(call) }));
      groups.push(drawWords(message), ...unanswered.map(({ nodes }) => nodes));
    }
  }
  return groups.flat();
}

function drawWords({ role, text, tool_calls, model, truncated }) {
  if (role === "user") return [make("p", { className: "user" }, text)];
  if (!text && tool_calls.length) return [];
  const words = text || "(The model gave an empty answer.)";
  const about = [truncated && "Cut off by a length limit, a filter or an error", model].filter(Boolean);
  return [make("p", { className: "assistant" }, words, make("small", {}, about.join(" · ")))];
}

function drawResult({ text, rejected, failed }) {
  const content = make("samp", {}, text);
  if (rejected) return step("rejected", "Model is told", content);
  return failed ? step("failed", "Tool error", content) : step("result", "Tool result", content);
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

// Small helpers. Text reaches the page only as text nodes, so it never becomes HTML.

export const $ = (id) => document.getElementById(id);

export function make(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

// JavaScript would round 12345678901234567891, and turn 2.0 into 2. Such a number keeps its text,
// in an object that JSON.stringify writes back as it was.
export const parseExactly = (text) =>
  JSON.parse(text, (key, value, context) => {
    if (typeof value !== "number") return value;
    if (context) return String(value) === context.source ? value : JSON.rawJSON(context.source);
    if (Math.abs(value) <= Number.MAX_SAFE_INTEGER) return value;
    throw new Error("This browser would round a long number here. Use a newer one.");
  });

// In Korean input, Enter first completes the syllable. Safari marks that only by key code 229.
export const isEnter = (event) =>
  event.key === "Enter" && !(event.shiftKey || event.isComposing || event.keyCode === 229);

// The second half of a double click may land on a button that has only just appeared.
export const button = (text, act, className = "") =>
  make("button", { className, onclick: (event) => void (event.detail < 2 && act()) }, text);

// Nodes that are already right stay, or a screen reader would read them all again.
export function update(parent, nodes) {
  const shown = [...parent.children];
  let same = 0;
  while (same < shown.length && shown[same].isEqualNode(nodes[same] ?? null)) same++;
  shown.slice(same).forEach((node) => node.remove());
  parent.append(...nodes.slice(same));
}

// What is typed but not sent. It outlasts a reload, unless the browser refuses to store it.
const unsent = new Map();

export function remember(key, value) {
  unsent.set(key, value);
  try {
    if (value) sessionStorage.setItem(key, JSON.stringify(value));
    else sessionStorage.removeItem(key);
  } catch {}
}

export function recall(key) {
  try {
    return unsent.has(key) ? unsent.get(key) : parseExactly(sessionStorage.getItem(key));
  } catch {
    return null;
  }
}

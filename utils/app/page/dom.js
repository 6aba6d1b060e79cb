// Small helpers. Text reaches the page only as text nodes, so it never becomes HTML.

export const $ = (id) => document.getElementById(id);

export function make(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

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
    return unsent.has(key) ? unsent.get(key) : JSON.parse(sessionStorage.getItem(key));
  } catch {
    return null;
  }
}

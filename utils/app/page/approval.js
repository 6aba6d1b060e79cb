// One card for each call that waits. The decisions are sent together, once every card has one.

import { button, isEnter, make, parseExactly, recall, remember } from "./dom.js";
import { DECIDED } from "./messages.js";

const asText = (value) => (typeof value === "string" ? value : JSON.stringify(value));
const isNumber = (value) => typeof value === "number" || Boolean(JSON.isRawJSON?.(value));

export const undecidedCard = () => document.querySelector(".approval:not(.decided)");

// Edits and decisions are remembered under `key`, so cards that are drawn again still have them.
export function drawApproval(approval, key, send) {
  const fresh = { id: approval.id, cards: approval.tool_calls.map(() => ({})) };
  const review = recall(key)?.id === approval.id ? recall(key) : fresh;
  const save = () => remember(key, review);

  // The last decision is not remembered: if sending fails, its card is as it was before the click.
  function decide(card, decision) {
    const decisions = review.cards.map((each) => (each === card ? decision : each.decision));
    if (decisions.every(Boolean)) send({ approval_id: approval.id, decisions });
    else card.decision = decision;
  }
  const cards = approval.tool_calls.map((call, n) => drawCard(call, review.cards[n], decide, save));
  return make("div", {}, ...cards);
}

// `card` has `edits`, the text of each field, once Edit is pressed, and then a `decision`.
function drawCard(call, card, decide, save) {
  const fields = Object.entries(call.args).map(([name, value]) => {
    const input =
      isNumber(value)
        ? make("input", { name, type: "number", step: "any" })
        : make("textarea", { name, rows: asText(value).split("\n").length });
    input.oninput = () => {
      input.setCustomValidity("");
      card.edits[name] = input.value;
      save();
    };
    input.onkeydown = (event) => {
      // In text of several lines it starts another. Held down on Edit, it must not approve.
      if (!isEnter(event) || input.readOnly || input.value.includes("\n")) return;
      event.preventDefault();
      if (!event.repeat) approveEdit.click();
    };
    return input;
  });
  const buttons = make("div", { className: "buttons" });
  // The card takes the focus, and not its Approve button, which a stray Enter would press.
  const node = make("fieldset", { className: "approval", tabIndex: -1 });

  function change(to, focus) {
    Object.assign(card, to);
    save();
    show();
    focus()?.focus();
  }
  function choose(decision) {
    decide(card, decision);
    change({}, undecidedCard);
  }
  const choices = {
    approve: button("Approve", () => choose({ type: "approve" }), "primary"),
    edit: button("Edit", () => change({ edits: {} }, () => fields.at(-1) ?? node)),
    reject: button("Reject", () => choose({ type: "reject" })),
  };
  const approveEdit = button("Approve edit", () => {
    const args = readFields(fields, call.args, card.edits);
    if (args) choose({ type: "edit", args });
  }, "primary");
  const cancel = button("Cancel", () => change({ edits: null }, () => choices.edit));
  const undo = button("Change", () => change({ decision: null }, () => node));

  function show() {
    const { edits, decision } = card;
    for (const input of fields) {
      input.readOnly = !edits || Boolean(decision);
      input.value = asText({ ...call.args, ...edits }[input.name]);
    }
    node.classList.toggle("decided", Boolean(decision));
    if (decision) buttons.replaceChildren(make("strong", {}, DECIDED[decision.type]), undo);
    else if (edits) buttons.replaceChildren(approveEdit, cancel);
    else buttons.replaceChildren(...call.allowed.map((kind) => choices[kind]));
  }

  show();
  const rows = fields.map((input) => make("label", {}, make("span", {}, input.name), input));
  node.append(make("legend", {}, "Allow ", make("code", {}, call.name), "?"), ...rows, buttons);
  return node;
}

// The arguments, each of the type that it had, or null after pointing at a bad one.
// A field that was not typed in keeps its value exactly: a text box would change its line ends.
function readFields(fields, args, edits) {
  const entries = [];
  for (const input of fields) {
    const old = args[input.name];
    try {
      const parse = typeof old === "string" ? String : parseExactly;
      entries.push([input.name, Object.hasOwn(edits, input.name) ? parse(input.value) : old]);
    } catch {
      input.setCustomValidity(`Write a value like ${JSON.stringify(old)}.`);
      input.reportValidity();
      return null;
    }
  }
  return Object.fromEntries(entries);
}

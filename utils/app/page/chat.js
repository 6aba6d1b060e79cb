// The chat page. The server's copy of a thread is the truth, and the page draws it.
// Text reaches the page only as text nodes, so nothing that a model or tool says becomes HTML.

const $ = (id) => document.getElementById(id);
const blank = () => ({ id: "", status: "idle", messages: [], approval: null });
const UNREACHABLE = "The server cannot be reached. Start it again, then reload this page.";

let thread = blank(); // the one on screen. Replies about any other are ignored.
let maxCharacters = Infinity;

function make(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

// Talking to the server

async function request(method, path, body) {
  const options = { method, headers: { "Content-Type": "application/json" } };
  const response = await fetch(`api/${path}`, { ...options, body: JSON.stringify(body) });
  if (response.ok) return response;
  const problem = await response.json().catch(() => ({}));
  throw new Error(problem.detail ?? `The server answered ${response.status}.`);
}

const json = async (method, path) => (await request(method, path)).json();

async function* eventsOf(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const events = (rest + chunk.value).split("\n\n");
    rest = events.pop(); // the network may cut an event in two
    for (const event of events) yield JSON.parse(event.slice("data: ".length));
  }
}

function complain(error) {
  $("error").textContent = error instanceof TypeError ? UNREACHABLE : error.message;
}

// Start a run on the open thread, and draw it as it happens. Says whether the server took it.
async function run(action, body) {
  const mine = thread;
  const before = mine.status;
  let accepted = false;
  $("error").textContent = "";
  mine.status = "running";
  draw();
  try {
    mine.id ||= (await json("POST", "threads")).id;
    if (mine === thread) history.replaceState(null, "", `#${mine.id}`);
    const response = await request("POST", `threads/${mine.id}/${action}`, body);
    accepted = true;
    listThreads();
    for await (const event of eventsOf(response)) {
      if (mine !== thread) return true;
      following(() => apply(event));
    }
  } catch (error) {
    if (mine === thread) complain(error);
  }
  if (mine === thread && mine.status === "running") {
    // It was refused or cut off, so ask how things stand.
    mine.status = accepted ? "unfinished" : before;
    await refresh(mine);
  }
  return accepted;
}

function apply(event) {
  if (event.type === "token") return $("draft").append(event.text);
  if (event.type === "error") return complain(new Error(event.detail));
  if (event.type === "message") thread.messages.push(event.message);
  if (event.type === "done") Object.assign(thread, event.thread);
  draw();
}

async function refresh(mine) {
  try {
    if (mine.id) Object.assign(mine, await json("GET", `threads/${encodeURIComponent(mine.id)}`));
    // A run that began before a reload, or in another tab, is not streaming to us.
    if (mine === thread && mine.status === "running") setTimeout(() => refresh(mine), 1000);
  } catch (error) {
    if (mine !== thread) return;
    complain(error);
    if (!mine.messages.length) mine.id = ""; // so that the next message starts a new thread
    if (mine.status === "running") mine.status = "unfinished";
  }
  if (mine === thread) following(draw);
}

async function openThread(id) {
  thread = { ...blank(), id, status: id ? "running" : "idle" };
  if (location.hash.slice(1) !== id) history.pushState(null, "", id ? `#${id}` : location.pathname);
  $("error").textContent = "";
  $("menu").ariaExpanded = "false";
  draw();
  await Promise.all([refresh(thread), listThreads()]);
}

// Drawing

// Keep the newest text in view, unless the reader has scrolled up.
function following(change) {
  const box = $("scroller");
  const atEnd = box.scrollHeight - box.scrollTop - box.clientHeight < 80;
  change();
  if (atEnd && thread.messages.length) box.scrollTop = box.scrollHeight;
}

function draw() {
  const { messages, status } = thread;
  // Nodes that are already right stay, or a screen reader would read the whole thread again.
  const nodes = messages.flatMap(drawMessage);
  const shown = [...$("messages").children];
  let same = 0;
  while (same < shown.length && shown[same].isEqualNode(nodes[same] ?? null)) same++;
  shown.slice(same).forEach((node) => node.remove());
  $("messages").append(...nodes.slice(same));

  $("draft").replaceChildren();
  $("welcome").hidden = messages.length > 0 || status === "running";
  $("send").disabled = status === "running" || status === "waiting";
  $("text").placeholder = status === "waiting" ? "Decide on the tool call first" : "Write a message";
  $("next").replaceChildren(drawNext());
}

const asText = (value) => (typeof value === "string" ? value : JSON.stringify(value));
const label = (text) => make("span", { className: "label" }, text);

function drawMessage(message) {
  if (message.role === "user") return [make("p", { className: "user" }, message.text)];
  if (message.role === "tool") {
    const [kind, name] = message.failed ? ["failed", "Tool error"] : ["result", "Tool result"];
    return [make("div", { className: `step ${kind}` }, label(name), make("samp", {}, message.text))];
  }
  const calls = message.tool_calls.map(({ name, args }) => {
    const pairs = Object.entries(args).map(([key, value]) => `${key}=${JSON.stringify(value)}`);
    const code = make("code", {}, make("b", {}, name), `(${pairs.join(", ")})`);
    return make("div", { className: "step call" }, label("Tool call"), code);
  });
  if (!message.text && calls.length) return calls;
  const text = message.text || "(The model gave an empty answer.)";
  return [make("p", { className: "assistant" }, text, make("small", {}, message.model)), ...calls];
}

function drawNext() {
  if (thread.status === "running") return make("p", { className: "working" }, "Working");
  if (thread.status === "waiting") return drawApproval(thread.approval);
  if (thread.status !== "unfinished" || !thread.id) return "";
  const retry = make("button", { onclick: () => run("retry") }, "Try again");
  return make("p", { className: "unfinished" }, "This answer was not finished.", retry);
}

// One card for each call. The decisions are sent together, once every card has one.
function drawApproval(approval) {
  const decisions = approval.tool_calls.map(() => null);
  const cards = approval.tool_calls.map((call, index) =>
    drawCard(call, (decision) => {
      decisions[index] = decision;
      if (decisions.every(Boolean)) run("decisions", { approval_id: approval.id, decisions });
    }),
  );
  return make("div", {}, ...cards);
}

function drawCard(call, decide) {
  const fields = Object.entries(call.args).map(([name, value]) => {
    const input =
      typeof value === "number"
        ? make("input", { name, type: "number", step: "any" })
        : make("textarea", { name, rows: asText(value).split("\n").length });
    input.oninput = () => input.setCustomValidity("");
    return input;
  });
  const buttons = make("div", { className: "buttons" });
  const card = make("fieldset", { className: "approval" });
  // The second half of a double click may land on a button that has only just appeared.
  const button = (text, act, className = "") =>
    make("button", { className, onclick: (event) => void (event.detail < 2 && act()) }, text);

  function choose(decision) {
    card.disabled = true;
    decide(decision);
  }
  function approveEdited() {
    const entries = [];
    for (const input of fields) {
      const old = call.args[input.name];
      try {
        if (typeof old === "number" && !input.value) throw new SyntaxError();
        const parse = { string: String, number: Number }[typeof old] ?? JSON.parse;
        entries.push([input.name, parse(input.value)]);
      } catch {
        input.setCustomValidity(`Write a value like ${JSON.stringify(old)}.`);
        return input.reportValidity();
      }
    }
    choose({ type: "edit", args: Object.fromEntries(entries) });
  }
  function setEditing(editing) {
    for (const input of fields) {
      input.readOnly = !editing;
      input.value = asText(call.args[input.name]);
    }
    const choices = {
      approve: button("Approve", () => choose({ type: "approve" }), "primary"),
      edit: button("Edit", () => setEditing(true)),
      reject: button("Reject", () => choose({ type: "reject" })),
    };
    const cancel = button("Cancel", () => setEditing(false));
    const whileEditing = [button("Approve edit", approveEdited, "primary"), cancel];
    buttons.replaceChildren(...(editing ? whileEditing : call.allowed.map((kind) => choices[kind])));
    if (editing) fields.at(-1)?.focus();
  }

  setEditing(false);
  const rows = fields.map((input) => make("label", {}, make("span", {}, input.name), input));
  card.append(make("legend", {}, "Allow ", make("code", {}, call.name), "?"), ...rows, buttons);
  return card;
}

async function listThreads() {
  const { threads } = await json("GET", "threads").catch(() => ({}));
  if (!threads) return; // whatever asked for the list reports the failure
  const items = threads.map(({ id, title }) => {
    const name = title || "New thread";
    const current = id === thread.id ? "page" : null;
    const link = make("a", { href: `#${id}`, ariaCurrent: current }, name);
    link.addEventListener("click", () => ($("menu").ariaExpanded = "false"));
    const remove = make("button", { ariaLabel: `Delete ${name}`, title: "Delete" }, "×");
    remove.onclick = () => confirm(`Delete "${name}"?`) && deleteThread(id).catch(complain);
    return make("li", {}, link, remove);
  });
  $("threads").replaceChildren(...items);
}

async function deleteThread(id) {
  await request("DELETE", `threads/${id}`);
  await (id === thread.id ? openThread("") : listThreads());
}

// What the reader does

$("composer").onsubmit = async (event) => {
  event.preventDefault();
  const text = $("text").value.trim();
  if (!text || $("send").disabled) return;
  if ([...text].length > maxCharacters) {
    const problem = new Error(`A message can have up to ${maxCharacters} characters. Shorten it.`);
    return following(() => complain(problem));
  }
  $("text").value = "";
  $("scroller").scrollTop = $("scroller").scrollHeight;
  if (!(await run("messages", { text }))) $("text").value ||= text;
};

$("text").onkeydown = (event) => {
  // In Korean input, Enter first completes the syllable. Safari marks that only by key code 229.
  const composing = event.isComposing || event.keyCode === 229;
  if (event.key !== "Enter" || event.shiftKey || composing) return;
  event.preventDefault();
  $("composer").requestSubmit();
};

$("new").onclick = () => {
  openThread("");
  $("text").focus();
};
$("menu").onclick = () => ($("menu").ariaExpanded = String($("menu").ariaExpanded !== "true"));
window.onhashchange = () => openThread(location.hash.slice(1));

try {
  const about = await json("GET", "about");
  maxCharacters = about.max_characters;
  document.title = $("title").textContent = about.title;
  $("description").textContent = about.description;
  // Examples show only on an empty thread: a recording fits a question only if it comes first.
  for (const text of about.examples) {
    $("examples").append(make("button", { onclick: () => run("messages", { text }) }, text));
  }
  await openThread(location.hash.slice(1));
} catch (error) {
  complain(error);
}

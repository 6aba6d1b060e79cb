// Text from users, models and tools goes in through textContent, so it is never read as HTML.
const $ = (id) => document.getElementById(id);
let current = location.hash.slice(1); // the open thread, or "" for a new one
let unsent = null; // a message keeps its id until it is saved, so sending it again adds it once

function add(parent, tag, text = "", className = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { textContent: text, className }));
}

async function api(path, method = "GET", body) {
  const headers = { Authorization: `Bearer ${sessionStorage.token}`, "Content-Type": "application/json" };
  const response = await fetch(`api/threads${path}`, { method, headers, body: JSON.stringify(body) });
  if (response.ok) return response;
  if (response.status === 401) signOut();
  throw new Error((await response.json().catch(() => ({}))).detail ?? response.statusText);
}

// One action at a time, with its failure shown.
const action = (work) => async (event) => {
  event?.preventDefault();
  if (document.body.ariaBusy === "true") return;
  const setBusy = (busy) => {
    document.body.ariaBusy = String(busy);
    for (const button of document.querySelectorAll("button")) button.disabled = busy;
  };
  $("notice").textContent = "";
  setBusy(true);
  try {
    await work();
  } catch (error) {
    $("notice").textContent = error.message;
  } finally {
    setBusy(false);
  }
};

function signOut() {
  sessionStorage.removeItem("token");
  for (const id of ["log", "threads", "user"]) $(id).replaceChildren();
  $("desk").hidden = $("sign-out").hidden = true;
  $("sign-in").hidden = false;
}

async function list(offset = 0) {
  const { user, threads, more } = await (await api(`?offset=${offset}`)).json();
  if (!offset) $("threads").replaceChildren();
  for (const thread of threads) {
    const button = add($("threads"), "button", thread.title);
    button.dataset.id = thread.id;
    button.onclick = action(() => openThread(thread.id));
  }
  $("user").textContent = user;
  $("more").hidden = !more;
  $("desk").hidden = $("sign-out").hidden = false;
  $("sign-in").hidden = true;
}

// A thread becomes the open one only once it has loaded.
async function openThread(id) {
  const thread = id ? await (await api(`/${encodeURIComponent(id)}`)).json() : { messages: [] };
  current = id;
  history.replaceState(null, "", `#${id}`);
  for (const button of $("threads").children) button.ariaCurrent = String(button.dataset.id === id);
  $("delete").hidden = !id;
  draw(thread);
}

function draw({ messages, status, approval }) {
  $("log").replaceChildren();
  for (const [index, { role, text, calls }] of messages.entries()) {
    // A result that the model never follows up is the answer itself, as with return_direct.
    const next = messages.slice(index).find((later) => later.role !== "tool");
    const direct = role === "tool" && (next ? next.role === "human" : status === "idle");
    if (text) add($("log"), "p", text, direct ? "ai" : role);
    for (const call of calls) add($("log"), "p", `${call.name} ${call.args}`, "tool");
  }
  if (approval) drawApproval(approval);
  if (status === "unfinished") {
    const box = add($("log"), "div", "", "approval");
    add(box, "p", "This turn has not finished. If a call has no result, carrying on runs it again.");
    add(box, "button", "Carry on", "main").onclick = action(() => run("retry"));
  }
  $("log").scrollTop = $("log").scrollHeight;
}

function drawApproval({ id, calls }) {
  const approve = calls.map(() => null);
  calls.forEach((call, index) => {
    const box = add($("log"), "div", "", "approval");
    add(box, "p", `The agent wants to run ${call.name} with\n${call.args}`);
    const outcome = document.createElement("span");
    for (const [label, answer] of [["Approve", true], ["Reject", false]]) {
      add(box, "button", label, answer ? "main" : "").onclick = action(async () => {
        approve[index] = answer;
        outcome.textContent = answer ? "Approved" : "Rejected";
        if (!approve.includes(null)) await run("decisions", { approval: id, approve });
      });
    }
    box.append(outcome);
  });
}

async function run(route, body) {
  try {
    const response = await api(`/${current}/${route}`, "POST", body);
    if (body?.text) add($("log"), "p", body.text, "human");
    const answer = add($("log"), "p", "…", "ai");
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let buffer = "", said = "";
    for (let chunk; !(chunk = await reader.read()).done; ) {
      const lines = (buffer + chunk.value).split("\n\n");
      buffer = lines.pop();
      for (const event of lines.map((line) => JSON.parse(line.slice("data: ".length)))) {
        if (event.type === "token") answer.textContent = said += event.text;
        if (event.type === "error") $("notice").textContent = event.detail;
        if (event.type === "done") return draw(event.thread);
      }
      $("log").scrollTop = $("log").scrollHeight;
    }
    throw new Error($("notice").textContent || "The connection was lost.");
  } catch (error) {
    await openThread(current).catch(() => {}); // show what was saved
    throw error;
  }
}

async function enter() {
  const wanted = current;
  current = "";
  await list();
  await openThread(wanted);
}

$("send").onsubmit = action(async () => {
  const text = $("text").value.trim();
  if (!text) return;
  if (!current) {
    const { id } = await (await api("", "POST", { title: [...text].slice(0, 60).join("") })).json();
    await list();
    await openThread(id);
  }
  if (unsent?.text !== text) unsent = { text, id: crypto.getRandomValues(new Uint32Array(4)).join("-") };
  $("text").value = "";
  try {
    await run("messages", unsent);
    unsent = null;
  } catch (error) {
    $("text").value ||= text;
    throw error;
  }
});
$("sign-in").onsubmit = action(async () => {
  sessionStorage.token = encodeURI($("token").value.trim());
  $("token").value = "";
  await enter();
});
$("sign-out").onclick = action(async () => {
  await openThread("");
  $("text").value = "";
  signOut();
});
$("new").onclick = action(() => openThread(""));
$("more").onclick = action(() => list($("threads").children.length));
$("delete").onclick = action(async () => {
  if (!confirm("Delete this thread for good?")) return;
  await api(`/${current}`, "DELETE");
  await list();
  await openThread("");
});
if (sessionStorage.token) action(enter)();
else signOut();

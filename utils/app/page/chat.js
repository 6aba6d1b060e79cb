// The chat page. The server's copy of a thread is the truth, and the page draws it.
// Text reaches the page only as text nodes, so nothing that a model or tool says becomes HTML.

import { eventsOf, json, request } from "./api.js";
import { drawApproval, undecidedCard } from "./approval.js";
import { $, button, isEnter, make, recall, remember, update } from "./dom.js";
import { drawMessages } from "./messages.js";

const blank = () => ({ id: "", status: "idle", messages: [], approval: null });
const UNREACHABLE = "The server cannot be reached. Start it again, then try once more.";

// The thread on screen. Replies about any other are ignored.
// Besides the server's statuses, it can be "loading", "unloaded" (that failed) or "sending".
let thread = blank();
let problem = ""; // with the last thing that the reader did. It hides the thread's own failure.
let busyThread = ""; // the one that the problem is about, if it lasts only while that answers
let readings = 0; // only the latest reading of a thread counts, and none from before a run
let maxCharacters = Infinity;

const working = ({ status }) => status === "sending" || status === "running";
const pathOf = ({ id }) => `threads/${encodeURIComponent(id)}`;

// Running the agent

// Start a run on the open thread, and draw it as it happens.
async function run(action, body, refused = () => {}) {
  const mine = thread;
  const before = { status: mine.status, failure: mine.failure };
  problem = "";
  readings++;
  take(mine, { status: "sending", failure: null, seconds: 0 });
  following(draw);
  try {
    if (!mine.id) await create(mine);
    const response = await request("POST", `${pathOf(mine)}/${action}`, body);
    Object.assign(mine, { status: "running", stopped: false });
    if (mine === thread) following(draw);
    listThreads();
    for await (const event of eventsOf(response)) {
      if (mine !== thread) return;
      following(() => apply(event));
    }
  } catch (error) {
    if (mine === thread) complain(error);
  }
  if (working(mine)) {
    // It was refused or cut off, so ask how things stand.
    if (mine.status === "sending") refused(mine);
    Object.assign(mine, mine.status === "sending" ? before : { status: "unfinished" });
    await refresh(mine);
  }
  listThreads();
}

async function create(mine) {
  mine.id = (await json("POST", "threads")).id;
  if (mine !== thread) return;
  history.replaceState(null, "", `#${mine.id}`);
  remember("draft:", "");
  remember(`draft:${mine.id}`, $("text").value);
}

function apply(event) {
  if (event.type === "token") return $("draft").append(event.text);
  if (event.type === "draft") return $("draft").replaceChildren(event.text);
  if (event.type === "message") thread.messages.push(event.message);
  if (event.thread) take(thread, event.thread);
  draw();
}

function take(mine, news) {
  const seconds = Number(news.seconds?.rawJSON ?? news.seconds);
  Object.assign(mine, news, { seconds, began: Date.now() - 1000 * seconds });
}

async function refresh(mine) {
  const reading = mine === thread ? ++readings : 0;
  try {
    const news = mine.id && (await json("GET", pathOf(mine)));
    if (reading !== readings) return;
    if (news) take(mine, news);
    // A run that began before a reload, or in another tab, is not streaming to us.
    if (mine === thread && mine.status === "running") setTimeout(() => refresh(mine), 1000);
  } catch (error) {
    if (mine !== thread || reading !== readings) return;
    complain(error);
    if (error.status === 404) Object.assign(mine, blank()); // the next message starts a new one
    if (mine.status === "loading") mine.status = "unloaded";
    if (mine.status === "running") mine.status = "unfinished";
  }
  if (mine === thread) following(draw);
}

// Another tab may have moved the thread on. One that is working is being followed already.
function catchUp() {
  if (!thread.id || working(thread)) return;
  problem = "";
  refresh(thread);
  listThreads();
}

// Drawing

function complain(error, id = thread.id) {
  problem = error instanceof TypeError ? UNREACHABLE : error.message;
  busyThread = problem.includes("still answering") ? id : "";
  if (busyThread) listThreads();
  showMenu(false); // on a phone, it would hide the error
  following(drawError);
  keepFocus();
}

function drawError() {
  const text = problem || thread.failure || "";
  if ($("error").textContent !== text) $("error").textContent = text;
}

// Keep the newest text in view, unless the reader has scrolled up.
function following(change) {
  const box = $("scroller");
  const atEnd = box.scrollHeight - box.scrollTop - box.clientHeight < 80;
  change();
  if (atEnd && thread.messages.length) box.scrollTop = box.scrollHeight;
}

function draw() {
  const { messages, status } = thread;
  update($("messages"), drawMessages(messages));
  $("draft").replaceChildren();
  $("welcome").hidden = messages.length > 0 || status !== "idle";
  $("working").hidden = !working(thread);
  $("stop").hidden = status !== "running";
  $("send").disabled = status !== "idle" && status !== "unfinished";
  $("text").placeholder = status === "waiting" ? "Decide on the call first" : "Write a message";
  $("next").replaceChildren(drawNext());
  drawElapsed();
  drawError();
  keepFocus();
}

function duration(seconds) {
  const whole = Math.floor(seconds);
  return whole < 60 ? `${whole} s` : `${Math.floor(whole / 60)} min ${whole % 60} s`;
}

function drawElapsed() {
  if (working(thread)) $("elapsed").textContent = duration((Date.now() - thread.began) / 1000);
}

function drawNext() {
  const { id, status, approval, stopped, seconds, messages } = thread;
  if (status === "waiting") {
    return drawApproval(approval, `review:${id}`, (body) => run("decisions", body));
  }
  if (status === "unloaded") {
    const again = button("Try again", catchUp);
    return make("p", { className: "unfinished" }, "This thread could not be loaded.", again);
  }
  if (status !== "unfinished") return "";
  let words = stopped ? `Stopped after ${duration(seconds)}.` : "This answer was not finished.";
  const asked = messages.findLastIndex((message) => message.role !== "tool");
  if (messages[asked]?.tool_calls?.length > messages.length - 1 - asked) {
    words += " A call with no result may still have taken effect. Trying again runs it again.";
  }
  return make("p", { className: "unfinished" }, words, button("Try again", () => run("retry")));
}

// The focus

// Put it where the next key belongs. On a touch screen, the text box would raise a keyboard.
function focusNext() {
  const touch = matchMedia("(pointer: coarse)").matches;
  (undecidedCard() ?? $(touch ? "scroller" : "text")).focus();
}

// Move it only if its control has gone, or if it idles in the text box while a card waits.
function keepFocus() {
  const at = document.activeElement;
  const lost = at === document.body || at.disabled || !at.getClientRects().length;
  const idle = at === $("text") && !at.value && undecidedCard();
  if (lost || idle) focusNext();
}

// The list of threads

const showMenu = (open) => ($("menu").ariaExpanded = String(open));
let listings = 0;

async function listThreads() {
  const listing = ++listings;
  const { threads } = await json("GET", "threads").catch(() => ({}));
  if (!threads || listing !== listings) return; // whatever asked for the list reports a failure
  if (busyThread && !threads.some(({ id, running }) => running && id === busyThread)) {
    problem = busyThread = "";
    drawError();
  }
  const at = document.activeElement;
  const place = [...$("threads").children].findIndex((item) => item.contains(at));
  update($("threads"), threads.map(drawListed));
  if (place >= 0 && !at.isConnected) {
    // The same control if it is still listed, or else the thread that took its place.
    const links = $("threads").querySelectorAll("a");
    ($(at.id) ?? links[place] ?? links[place - 1] ?? $("new")).focus();
  }
  // A thread that is out of sight may come to wait.
  if (threads.some(({ running }) => running)) {
    setTimeout(() => listing === listings && listThreads(), 1000);
  }
}

function drawListed({ id, title, running, waiting }) {
  const name = title || "New thread";
  const ariaCurrent = id === thread.id ? "page" : null;
  const link = make("a", { id: `open-${id}`, href: `#${id}`, ariaCurrent }, name);
  link.onclick = () => {
    if (id === thread.id) catchUp(); // the address stays the same, so nothing else would
    showMenu(false);
    focusNext();
  };
  const status = waiting ? "Waiting" : running ? "Working" : "";
  const mark = make("small", { id: `mark-${id}`, className: status.toLowerCase() }, status);
  link.setAttribute("aria-describedby", mark.id);
  const remove = make("button", { id: `delete-${id}`, ariaLabel: `Delete ${name}`, title: "Delete" }, "×");
  remove.onclick = () => confirm(`Delete "${name}"?`) && deleteThread(id).catch((error) => complain(error, id));
  return make("li", {}, link, mark, remove);
}

async function openThread(id) {
  thread = { ...blank(), id, status: id ? "loading" : "idle" };
  if (location.hash.slice(1) !== id) history.pushState(null, "", id ? `#${id}` : location.pathname);
  problem = "";
  $("text").value = recall(`draft:${id}`) ?? "";
  showMenu(false);
  draw();
  await Promise.all([refresh(thread), listThreads()]);
}

async function deleteThread(id) {
  await request("DELETE", pathOf({ id }));
  for (const kind of ["draft", "review"]) remember(`${kind}:${id}`, null);
  await (id === thread.id ? openThread("") : listThreads());
}

// What the reader does

function setDraft(id, text) {
  remember(`draft:${id}`, text);
  if (id === thread.id) $("text").value = text;
}

$("composer").onsubmit = (event) => {
  event.preventDefault();
  const text = $("text").value.trim();
  if (!text || $("send").disabled) return;
  if ([...text].length > maxCharacters) {
    return complain(new Error(`A message can have up to ${maxCharacters} characters. Shorten it.`));
  }
  setDraft(thread.id, "");
  $("scroller").scrollTop = $("scroller").scrollHeight;
  const giveBack = ({ id }) => setDraft(id, [text, recall(`draft:${id}`)].filter(Boolean).join("\n"));
  run("messages", { text }, giveBack);
};

$("text").oninput = () => remember(`draft:${thread.id}`, $("text").value);
$("text").onkeydown = (event) => {
  const pages = { PageUp: -1, PageDown: 1 }[event.key];
  if (pages) $("scroller").scrollBy(0, 0.85 * pages * $("scroller").clientHeight);
  if (!isEnter(event)) return;
  event.preventDefault();
  $("composer").requestSubmit();
};

// The run's own events, or the next refresh, bring the stopped thread.
$("stop").onclick = () => request("POST", `${pathOf(thread)}/stop`).catch(complain);
$("new").onclick = () => {
  openThread("");
  $("text").focus();
};
$("menu").onclick = () => {
  const open = $("menu").ariaExpanded !== "true";
  showMenu(open);
  if (open) $("threads").querySelector("a")?.focus();
};
window.onkeydown = (event) => {
  if (event.key !== "Escape" || $("menu").ariaExpanded !== "true") return;
  showMenu(false);
  $("menu").focus();
};
window.onhashchange = () => openThread(location.hash.slice(1));
document.onvisibilitychange = () => document.hidden || catchUp();
setInterval(drawElapsed, 250);

openThread(location.hash.slice(1));
try {
  const about = await json("GET", "about");
  maxCharacters = about.max_characters;
  document.title = $("title").textContent = about.title;
  $("description").textContent = about.description;
  // Examples show only on an empty thread: a recording fits a question only if it comes first.
  for (const text of about.examples) {
    $("examples").append(make("button", { onclick: () => run("messages", { text }) }, text));
  }
} catch (error) {
  complain(error);
}

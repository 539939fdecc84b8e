// The panel: one draft, the field that it is meant for, and its rewrite.

import { mountCrowd } from "./crowd.js";
import { byId, make, reporting } from "./dom.js";
import * as job from "./job.js";
import { mountPairing, warnIfRemote } from "./pairing.js";
import * as preview from "./preview.js";
import { inspectAfresh, inspectSoon } from "./report.js";
import { draftOf, reviewOf } from "./review.js";
import { call, pairing } from "./server.js";
import { raisePanel, take } from "./tab.js";

const PROBLEMS = {
  secret: "That field is for a password or another secret, so it was not read.",
  frame: "That field is inside another site’s frame, which is out of reach. Write or paste here, then copy the result.",
  closed: "The browser keeps extensions out of that page. Write or paste here, then copy the result.",
  none: "No text field was in use. Write here, then click in a field and invoke stylomask again.",
  fixed: "That text cannot be edited where it is. You can copy the result.",
};
const STAGES = { queued: "Waiting for another rewrite…", loading: "Loading the models…", running: "Rewriting…" };
const draft = byId("draft");
let field = null;
let safeDraft = ""; // the draft as the field had it, or the one whose finished text was delivered
let offeredFor = ""; // the draft as it was when the finished text was made of it
let isRewriting = false;

const hasWork = () => isRewriting || preview.isUndelivered() || (draft.value.trim() && draft.value !== safeDraft);

function describe({ problem, site, text, isPart }) {
  if (problem) return PROBLEMS[problem];
  if (!text.trim()) return `Write here. ${site} sees nothing until you insert the finished text.`;
  return `From ${isPart ? "a selection" : "a field"} on ${site}, which could read it there. It cannot see this window.`;
}

function aim(found) {
  field = found;
  byId("source").textContent = describe(found);
  byId("choice").hidden = true;
  preview.aim(found);
}

function startWith(found) {
  job.forget();
  preview.clear();
  aim(found);
  draft.value = found.text ?? "";
  safeDraft = draft.value;
  draft.focus();
  if (pairing()) inspectAfresh();
}

/** Work in the panel is never replaced unasked, and neither is text in a field that the work did not come from. */
function consider(found) {
  if (!hasWork()) return startWith(found);
  const text = found.text?.trim();
  if (text === undefined) byId("source").textContent = describe(found);
  else if (["", field?.text?.trim(), draft.value.trim()].includes(text)) aim(found);
  else ask(found);
}

function ask(found) {
  byId("choice-site").textContent = found.site;
  byId("start-again").onclick = () => startWith(found);
  byId("keep-work").onclick = () => {
    aim(found.problem ? (field ?? found) : found);
    draft.focus();
  };
  byId("choice").hidden = false;
  byId("keep-work").focus();
}

function showProgress({ state, progress }) {
  if (byId("stage").textContent !== STAGES[state]) byId("stage").textContent = STAGES[state] ?? "";
  if (state === "running") byId("bar").value = progress;
  else byId("bar").removeAttribute("value");
}

function setRewriting(isOn) {
  const hadFocus = byId(isOn ? "actions" : "progress").contains(document.activeElement);
  isRewriting = byId("actions").hidden = draft.readOnly = isOn;
  byId("progress").hidden = !isOn;
  preview.setVisible(!isOn);
  if (hadFocus) byId(isOn ? "cancel" : "rewrite").focus();
}

/** With no request, it takes up the rewrite that a closed panel left. */
async function rewrite(request) {
  setRewriting(true);
  showProgress({ state: "loading" });
  try {
    if (request) await job.start(request);
    const result = await job.follow(showProgress);
    if (!result) return;
    if (!draft.value) setDraft(draftOf(result));
    offeredFor = draft.value;
    preview.show(result.text, reviewOf(result));
  } finally {
    setRewriting(false);
  }
}

function setDraft(text) {
  draft.value = text;
  inspectAfresh();
}

function offer(text, caution) {
  if (!text.trim()) throw new Error("The draft is empty. Write something first.");
  if (isRewriting) throw new Error("A rewrite is running. Wait for it, or cancel it.");
  if (!preview.mayReplace()) throw new Error("Your edits to the finished text were kept.");
  offeredFor = draft.value;
  preview.show(text, [make("p", { className: "warning" }, caution)]);
}

function openCrowd() {
  const useText = (text) => offer(text, "A person in the crowd wrote this. Check that it says what you meant.");
  const crowd = mountCrowd(byId("crowd-form"), { api: call, getDraft: () => draft.value, useText });
  byId("crowd").ontoggle = () => byId("crowd").open && crowd.refresh();
}

byId("actions").onsubmit = reporting("problem", async () => {
  const [method, effort] = byId("method").value.split(" ");
  const keep = byId("keep").value.split(",").map((term) => term.trim());
  if (preview.mayReplace()) await rewrite({ text: draft.value, method, effort, keep: keep.filter(Boolean) });
});
byId("as-written").onclick = reporting("problem", () => offer(draft.value, "This is your own wording, not rewritten."));
byId("cancel").onclick = job.forget;
byId("crowd").ontoggle = openCrowd;
draft.oninput = () => pairing() && inspectSoon();

preview.events.addEventListener("delivered", () => {
  safeDraft = offeredFor;
  job.forget();
});

window.addEventListener("beforeunload", (event) => hasWork() && event.preventDefault());

chrome.runtime.onMessage.addListener(({ invokedOn }, sender, reply) => {
  if (sender.tab) return; // only the background may say which tab to read
  reply(true);
  take(invokedOn).then(consider).then(raisePanel);
});

mountPairing(() => Promise.all([warnIfRemote(), inspectAfresh()]));
const first = await take(Number(location.hash.slice(1)));
if (job.remembered() && pairing()) {
  byId("source").textContent = "Taking up the rewrite that was under way when this window closed.";
  await reporting("problem", () => rewrite())();
}
if (!field) consider(first);

// The panel: one draft, the field that it is meant for, and its rewrite.

import { ignoreStrayClicks } from "./clicks.js";
import { mountCrowd } from "./crowd.js";
import { byId, make, reporting } from "./dom.js";
import * as job from "./job.js";
import { fieldName, pageName, quoted } from "./naming.js";
import { mountPairing, warnIfRemote } from "./pairing.js";
import * as preview from "./preview.js";
import { inspectAfresh, inspectSoon, showSteps } from "./report.js";
import { fitted, reviewOf } from "./review.js";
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
let isRewriting = false;

const isEmpty = () => !isRewriting && !draft.value.trim() && preview.isEmpty();
const hasWork = () => isRewriting || preview.isUndelivered() || (draft.value.trim() && draft.value !== safeDraft);

function describe(found) {
  if (found.problem) return PROBLEMS[found.problem];
  if (!found.text.trim()) return `For ${fieldName(found)}. The site sees nothing until you insert the finished text.`;
  const origin = found.text === draft.value ? `From ${found.isPart ? "a selection in " : ""}` : "For ";
  return `${origin}${fieldName(found)}. The site can read what is there, and cannot see this window.`;
}

function aim(found) {
  field = found;
  byId("source").textContent = describe(found);
  byId("choice").hidden = true;
  preview.aim(found);
}

function startWith(found) {
  job.forget();
  safeDraft = draft.value = found.text ?? "";
  preview.clear();
  aim(found);
  draft.focus();
  if (pairing()) inspectAfresh();
}

/** The panel may hold the only copy of its text, even once that was delivered. Neither it nor its field changes unasked. */
function consider(found) {
  const text = found.text?.trim();
  const isMereCopy = !hasWork() && preview.isEmpty();
  const hasField = field && !field.problem;
  byId("choice").hidden = true;
  if (isEmpty() || (isMereCopy && found.isSameField && text)) startWith(found);
  else if (text === undefined) byId("source").textContent = describe(found);
  else if (found.isAsItWas) byId("source").textContent = describe(field);
  else if (!hasField && ["", draft.value.trim()].includes(text)) aim(found);
  else ask(found, hasField);
}

function ask(found, hasField) {
  const text = found.text.trim();
  const answer = (action) => () => {
    byId("choice").hidden = true;
    action?.(found);
    draft.focus();
  };
  const chosen = found.problem ? `text on ${pageName(found)}` : fieldName(found);
  const before = hasField && !found.isSameField && `Your work here is for ${fieldName(field)}.`;
  const risk = text && !found.problem && `Inserting there would replace ${quoted(text)}.`;
  safeDraft = "";
  byId("choice-question").textContent = [`You have chosen ${chosen}.`, risk, before].filter(Boolean).join(" ");
  byId("keep-work").hidden = Boolean(found.problem);
  byId("keep-work").onclick = answer(aim);
  byId("start-again").textContent = text ? "Discard it, and take that text" : "Discard it, and start afresh";
  byId("start-again").onclick = answer(startWith);
  byId("stay").onclick = answer();
  byId("choice").hidden = false;
  byId("choice-question").focus();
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
  if (hadFocus) byId(isOn ? "progress" : "rewrite").focus(); // not Cancel, which a second Enter would press
}

/** With no request, it takes up the rewrite that a closed panel left, and its `edits`. */
async function rewrite(request, edits) {
  setRewriting(true);
  showProgress({ state: "loading" });
  try {
    if (request) await job.start(request);
    const result = await job.follow(showProgress);
    if (!result) return;
    const finished = fitted(result, field ?? {});
    preview.show({ ...finished, notes: reviewOf(finished) });
    if (edits) preview.restore(edits);
  } finally {
    setRewriting(false);
  }
}

/** The draft comes back first, so that it stays whatever becomes of its rewrite. */
async function resume(found) {
  let left;
  try {
    left = await job.draft();
    draft.value = left.text ?? "";
  } finally {
    consider(found);
  }
  byId("source").prepend("Taking up the rewrite that was under way when this window closed. ");
  await rewrite(null, left.edits);
}

function offer(text, caution, isDraft) {
  if (!text.trim()) throw new Error("The draft is empty. Write something first.");
  if (isRewriting) throw new Error("A rewrite is running. Wait for it, or cancel it.");
  if (!preview.mayReplace()) throw new Error("Your edits to the finished text were kept.");
  preview.show({ text, isDraft, notes: [make("p", { className: "warning" }, caution)] });
}

function openCrowd() {
  const useText = (text) => offer(text, "A person in the crowd wrote this. Check that it says what you meant.");
  const crowd = mountCrowd(byId("crowd-form"), { api: call, getDraft: () => draft.value, useText });
  byId("crowd").ontoggle = () => byId("crowd").open && crowd.refresh();
}

byId("actions").onsubmit = reporting("problem", async () => {
  const [method, effort] = byId("method").value.split(" ");
  const keep = byId("keep").value.split(",").map((term) => term.trim());
  const request = { text: draft.value, method, effort, details: byId("details").value, keep: keep.filter(Boolean) };
  if (preview.mayReplace()) await rewrite(request);
});
byId("as-written").onclick = reporting("problem", () =>
  offer(draft.value, "This is your own wording, not rewritten.", true),
);
byId("cancel").onclick = job.forget;
byId("crowd").ontoggle = openCrowd;
draft.oninput = byId("actions").oninput = () => (byId("problem").textContent = "");

preview.events.addEventListener("change", showSteps);
preview.events.addEventListener("change", () => pairing() && inspectSoon());
preview.events.addEventListener("change", () => isRewriting || job.hold(preview.edits()));
preview.events.addEventListener("delivered", () => {
  if (preview.isReady()) safeDraft = draft.value;
  job.forget();
});

window.addEventListener("beforeunload", (event) => hasWork() && event.preventDefault());

chrome.runtime.onMessage.addListener(({ invokedOn }, sender, reply) => {
  if (sender.tab) return; // only the background may say which tab to read
  reply(true);
  byId("problem").textContent = "";
  take(invokedOn, field).then(consider).then(raisePanel);
});

ignoreStrayClicks();
mountPairing(() => Promise.all([warnIfRemote(), inspectAfresh()]));
const first = await take(Number(location.hash.slice(1)));
if (job.remembered() && pairing()) await reporting("problem", () => resume(first))();
else consider(first);

// The finished text, and the only two ways by which it leaves the panel: inserting and copying.

import { byId, reporting } from "./dom.js";
import { insert } from "./tab.js";

const REFUSALS = {
  changed: "The field has changed since its text was taken, so nothing was replaced. Insert at its cursor, or copy.",
  gone: "The field is gone or no longer takes text. Click in a field and invoke stylomask again, or copy.",
  garbled:
    "The field does not now hold exactly this text, so do not post it yet. Undo there, then copy this and paste it.",
};
const box = byId("finished");
let target = null;
let offered = "";
let delivered = "";

/** Tells of `delivered` once the text is safe outside the panel. */
export const events = new EventTarget();

export const isUndelivered = () => box.value !== "" && box.value !== delivered;

export const mayReplace = () =>
  !isUndelivered() || box.value === offered || confirm("Discard your edits to the finished text?");

export function aim(field) {
  target = field && !field.problem ? field : null;
  const action = !target?.text.trim() ? "Insert" : target.isPart ? "Replace the selection" : "Replace the text";
  byId("insert").textContent = `${action} on ${target?.site}`;
  byId("insert").hidden = !target;
  byId("formatted").hidden = !target?.isFormatted;
  clearOutcome();
}

export function show(text, notes) {
  box.value = offered = text;
  delivered = "";
  byId("edited").hidden = true;
  byId("review").replaceChildren(...notes);
  clearOutcome();
  setVisible(true);
  byId("preview-title").focus();
  byId("preview").scrollIntoView();
}

export const clear = () => show("", []);

export function setVisible(isVisible) {
  byId("preview").hidden = !isVisible || !box.value;
}

function clearOutcome() {
  byId("delivery").textContent = byId("delivery-problem").textContent = "";
  byId("insert-at-cursor").hidden = true;
}

async function put(atCursor) {
  const text = box.value;
  if (!text.trim()) throw new Error("There is no text to insert.");
  const outcome = await insert(target, text, atCursor);
  byId("insert-at-cursor").hidden = outcome !== "changed";
  if (outcome !== "inserted") throw new Error(REFUSALS[outcome]);
  settle(text, "Inserted, and read back. Undo works in the field.");
}

async function copy() {
  const text = box.value;
  await navigator.clipboard.writeText(text).catch(() => {
    throw new Error("The browser refused to copy. Select the text, and copy it by hand.");
  });
  settle(text, "Copied.");
}

function settle(text, message) {
  delivered = text;
  byId("delivery").textContent = message;
  events.dispatchEvent(new Event("delivered"));
}

box.oninput = () => (byId("edited").hidden = box.value === offered);

let isBusy = false;
for (const [id, action] of [["insert", () => put(false)], ["insert-at-cursor", () => put(true)], ["copy", copy]]) {
  byId(id).onclick = reporting("delivery-problem", async () => {
    if (isBusy) return;
    isBusy = true;
    byId("delivery").textContent = "";
    await action().finally(() => (isBusy = false));
  });
}

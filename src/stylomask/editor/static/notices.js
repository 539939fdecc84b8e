// Telling the writer how things went.

import { byId, fill, make } from "./dom.js";

const TOAST_MS = 5000;
let toastTimer;

/** Shown briefly, and read out. */
export function toast(message) {
  clearTimeout(toastTimer);
  byId("toast").textContent = message;
  toastTimer = setTimeout(() => fill(byId("toast")), TOAST_MS);
}

/** Read out only, and only if it is news. */
export function announce(message) {
  if (byId("spoken").textContent !== message) byId("spoken").textContent = message;
}

/** Shown until it is dismissed, or another takes its place. `tone` is "problem" or "caution". */
export function notify(messages, tone = "problem") {
  const dismiss = make("button", { class: "quiet small", onclick: () => notify([]) }, "Dismiss");
  const lines = make(
    "div",
    {},
    [...new Set(messages)].map((message) => make("p", {}, message)),
  );
  fill(byId("messages"), messages.length && make("div", { class: `notice ${tone}` }, lines, dismiss));
}

/** Takes down a message that has stopped being true. */
export function withdraw(message) {
  if (byId("messages").querySelector("p")?.textContent === message) notify([]);
}

export function showConnection(problem) {
  if (byId("connection").textContent !== problem) byId("connection").textContent = problem;
}

/** The action, with its failure shown in the open dialog or else on the page. */
export function reporting(action) {
  return async (...given) => {
    const inDialog = document.querySelector("dialog[open] .error");
    if (inDialog) fill(inDialog);
    try {
      await action(...given);
    } catch (error) {
      if (inDialog) fill(inDialog, error.message);
      else if (!error.isDisconnection) notify([error.message]);
    }
  };
}

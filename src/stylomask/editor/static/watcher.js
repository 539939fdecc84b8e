// Inspecting a text as it changes: after a short pause, and one request at a time.

import { api } from "./api.js";

const PAUSE_MS = 250;
const LONGEST_WAIT_MS = 1500; // so that alerts also come to someone who never pauses

/** `snapshot()` gives {text, format}. `onOutcome(snapshot, {found, error}, isLatest)` gets neither for an empty text. */
export function watcher(snapshot, onOutcome) {
  let timer;
  let waitingSince = null;
  let isAsking = false;

  async function ask() {
    if (isAsking) return;
    [isAsking, waitingSince] = [true, null];
    const asked = snapshot();
    const outcome = await inspect(asked);
    isAsking = false;
    if (waitingSince !== null) changed();
    onOutcome(asked, outcome, waitingSince === null);
  }

  function changed() {
    waitingSince ??= performance.now();
    clearTimeout(timer);
    timer = setTimeout(ask, Math.min(PAUSE_MS, waitingSince + LONGEST_WAIT_MS - performance.now()));
  }

  return changed;
}

async function inspect({ text, format }) {
  try {
    return text.trim() ? { found: await api("/api/inspect", { text, format }) } : {};
  } catch (error) {
    return { error };
  }
}

// Fitting a rewrite to a draft that was edited while it ran, so that nothing typed since is lost.

import { moved, unitCounter } from "./positions.js";

const TYPED = "you changed it after the rewrite began";

/**
 * Gives {rows, tail}. Each row is {lead, sentence}, and the leads, the sentences' texts and the tail make up the text.
 * A sentence that was edited gives way to what the draft now has there. `typed` keeps those from one call to the next.
 */
export function rebase({ sentences, tail }, asked, now, typed) {
  const [at, changes] = [unitCounter(asked.text), asked.changesSince()];
  const rows = [];
  let [oldEnd, newEnd, isWhole] = [0, 0, true];

  /** What goes before the next sentence that stands: the rewrite's own spacing, or else what is there now. */
  function gap(oldStart, newStart, rewritten) {
    const present = now.slice(newEnd, newStart);
    if (isWhole && present === asked.text.slice(oldEnd, oldStart)) return rewritten;
    const text = present.trim();
    if (!text) return present;
    const key = `${oldEnd}:${text}`;
    if (!typed.has(key))
      typed.set(key, reviewable({ original: text, text, alternatives: [], left: TYPED, findings: [] }));
    rows.push({ lead: present.slice(0, present.indexOf(text)), sentence: typed.get(key) });
    return present.slice(present.trimEnd().length);
  }

  for (const sentence of sentences) {
    const range = moved(changes, at(sentence.start), at(sentence.end));
    if (range) {
      const lead = gap(at(sentence.start), range.from, sentence.lead);
      rows.push({ lead, sentence });
      [oldEnd, newEnd] = [at(sentence.end), range.to];
    }
    isWhole = Boolean(range);
  }
  return { rows, tail: gap(asked.text.length, now.length, tail) };
}

/** `chosen` is the writer's present choice for the sentence. */
export function reviewable(sentence) {
  return { ...sentence, chosen: { text: sentence.text, isAccepted: false } };
}

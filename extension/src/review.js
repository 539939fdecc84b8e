// What the writer should know of a rewrite before they use it.

import { wordDiff } from "./diff.js";
import { bullets, make } from "./dom.js";
import { verdictOf } from "./verdict.js";

function sentenceItem({ original, text, left, findings }) {
  const notes = findings.map((message) => make("p", { className: "danger" }, `Check the meaning. ${message}`));
  const kept = left && make("p", { className: "warning" }, `Left as written: ${left}.`);
  return make("li", {}, make("p", { className: "diff" }, ...wordDiff(original, text)), ...notes, kept);
}

function summary({ sentences, findings }) {
  const left = sentences.filter((sentence) => sentence.left).length;
  const said = `Sentences left as written: ${left} of ${sentences.length}. Changes in meaning found: ${findings.length}.`;
  return make("p", { className: findings.length ? "danger" : left ? "warning" : "" }, said);
}

function remaining({ identifiers }) {
  const texts = [...new Set(identifiers.map(({ text }) => text))];
  const said = `Still in the text, and able to identify you: ${texts.join("; ")}.`;
  return texts.length && make("p", { className: "warning" }, said);
}

export function reviewOf(result) {
  return [
    summary(result),
    remaining(result),
    make("h3", {}, "What changed"),
    make("ol", { className: "sentences" }, ...result.sentences.map(sentenceItem)),
    make("h3", {}, "How well it hides you"),
    verdictOf(result.verdicts?.after, result.verdicts?.before),
    bullets(result.warnings),
  ].filter(Boolean);
}

export const draftOf = ({ sentences, tail }) => sentences.map(({ lead, original }) => lead + original).join("") + tail;

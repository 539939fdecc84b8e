// Which words differ between two versions of a sentence.

import { make } from "./dom.js";
import { diffArrays } from "./vendor/libraries.js";

const PIECE = /(?:[\p{L}\p{M}\p{N}'’]+|\p{RGI_Emoji}|\S)\s*|\s+/gv;
const MOST_CHANGES = 500;

/** The nodes of the old version with its <del>s, and those of the new with its <ins>s. */
export function wordDiff(before, after) {
  const sides = [before, after].map((text) => text.match(PIECE) ?? []);
  const [old, fresh] = sides.map((pieces) => pieces.map((piece) => piece.trim()));
  const parts = diffArrays(old, fresh, { maxEditLength: MOST_CHANGES }) ?? [
    { removed: true, count: old.length },
    { added: true, count: fresh.length },
  ];
  return [
    parts
      .filter((part) => !part.added)
      .flatMap((part) => marked(sides[0].splice(0, part.count), part.removed && "del")),
    parts
      .filter((part) => !part.removed)
      .flatMap((part) => marked(sides[1].splice(0, part.count), part.added && "ins")),
  ];
}

function marked(pieces, tag) {
  const text = pieces.join("");
  return tag ? [make(tag, {}, text.trimEnd()), text.slice(text.trimEnd().length)] : [text];
}

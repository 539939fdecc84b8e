// From the server's offsets in a text as it was sent, to positions in the draft as it is now.

/** The server counts code points, after any byte-order mark. JavaScript counts UTF-16 units. */
export function unitCounter(text) {
  const units = [0];
  for (const character of text) units.push(units.at(-1) + character.length);
  const skipped = text.startsWith("\ufeff") ? 1 : 0;
  return (offset) => units[offset + skipped];
}

/** Whether an edit fell inside the range. One that only borders it does not count. */
export function isDisturbed(changes, from, to) {
  let found = false;
  changes.iterChangedRanges((start, end) => {
    found ||= start < to && from < end;
  });
  return found;
}

/** Where the range is after the changes, or null if its text has changed. */
export function moved(changes, from, to) {
  return isDisturbed(changes, from, to) ? null : { from: changes.mapPos(from, 1), to: changes.mapPos(to, -1) };
}

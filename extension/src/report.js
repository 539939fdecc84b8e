// What gives the writer away in the draft, kept up to date as they type.

import { bullets, button, byId, make } from "./dom.js";
import { call } from "./server.js";
import { verdictOf } from "./verdict.js";

const PAUSE = 500;
const MOST_ALERTS = 40;
const draft = byId("draft");
let timer;

/** The server counts code points from after any byte-order mark. A text area counts UTF-16 units. */
function unitsOf(text) {
  const units = [text.startsWith("\ufeff") ? 1 : 0];
  for (const character of text.slice(units[0])) units.push(units.at(-1) + character.length);
  return units;
}

function select(text, [start, end]) {
  if (draft.value !== text) return false;
  draft.setSelectionRange(start, end);
  draft.focus();
  return true;
}

/** One place is offered at a time. Once it is replaced, the next inspection offers the next. */
function alertItem({ family, message, advice, places }, text, spanOf) {
  const quote = (place) => `“${text.slice(...spanOf(place)).trim().slice(0, 40)}”`;
  const replace = (fix) => select(text, spanOf(fix)) && document.execCommand("insertText", false, fix.text);
  let shown = 0;
  const show = () => select(text, spanOf(places[shown++ % places.length]));
  const label = places.length > 1 ? `Show each of ${places.length}` : "Show";
  const change = (fix) => (fix.text.trim() ? `${quote(fix)} → “${fix.text.trim()}”` : fix.text ? "Use a space" : "Remove");
  const fixes = places[0].replacements.map((fix) => button(change(fix), () => replace(fix)));
  const words = family === "identifier" && make("strong", {}, `${quote(places[0])} `);
  const said = make("p", {}, words, message, " ", make("span", { className: "quiet" }, advice));
  return make("li", { className: family }, said, make("div", { className: "row" }, button(label, show), ...fixes));
}

function cautions(warnings) {
  const summary = make("summary", {}, `Cautions (${warnings.length})`);
  const open = byId("findings").querySelector("details")?.open ?? false;
  return warnings.length && make("details", { open }, summary, bullets(warnings));
}

function reportOf(text, found) {
  const units = unitsOf(text);
  const spanOf = ({ start, end }) => [units[start], units[end]];
  const items = found.alerts.slice(0, MOST_ALERTS).map((alert) => alertItem(alert, text, spanOf));
  const more = found.alerts.length - items.length;
  return [
    verdictOf(found),
    cautions(found.warnings),
    items.length
      ? make("ul", { className: "alerts" }, ...items)
      : make("p", {}, "No habit or identifier stands out. Rules miss some, such as facts that few people know."),
    more && make("p", {}, `There are ${more} more. The editor underlines them all.`),
  ];
}

function failureOf(error) {
  const again = !error.status && make("div", { className: "row" }, button("Try again", inspect));
  return [make("p", { className: error.status ? "quiet" : "warning" }, error.message), again];
}

export async function inspect() {
  const text = draft.value;
  byId("report").hidden = !text.trim();
  if (!text.trim()) return;
  const parts = await call("/api/inspect", { text }).then((found) => reportOf(text, found), failureOf);
  if (draft.value === text) byId("findings").replaceChildren(...parts.filter(Boolean));
}

export function inspectSoon() {
  clearTimeout(timer);
  timer = setTimeout(inspect, PAUSE);
}

export function inspectAfresh() {
  byId("findings").replaceChildren(make("p", { className: "quiet" }, "Reading…"));
  return inspect();
}

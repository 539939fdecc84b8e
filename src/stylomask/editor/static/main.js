// Putting the parts of the page together.

import { loadAbout } from "./about.js";
import { api, onNewToken } from "./api.js";
import { ignoreStrayClicks } from "./clicks.js";
import { mountCrowd } from "./crowd.js";
import { byId } from "./dom.js";
import { Draft } from "./draft.js";
import { mountExtension } from "./extension.js";
import { mountFiles } from "./files.js";
import { Findings } from "./findings.js";
import { mountShelf } from "./known.js";
import { mountModels } from "./models.js";
import { clearProblem, reporting, toast } from "./notices.js";
import { mountPairing } from "./pairing.js";
import { Review } from "./review.js";
import { mountRewriting } from "./rewriting.js";
import { mountTogether } from "./together.js";

const draft = new Draft({
  onChange: () => (clearProblem({ byTyping: true }), findings.refresh()),
  onIgnore: (alert, place) => findings.ignore(alert, place),
  onRewrite: () => (review.isPending ? byId("show-review").click() : byId("order").requestSubmit()),
});
const review = new Review(draft, () => findings.refresh());
const findings = new Findings(draft, review);
const shownText = () => (review.isOpen ? review.text : draft.text);
const isUnsaved = mountFiles(draft, shownText);
const isRewriting = mountRewriting(draft, (asked, result) => review.offer(asked, result));
const loadKnown = mountShelf("known", () => findings.refresh());
const offerTogether = mountTogether(() => ({ text: shownText(), format: draft.format }));
const loadEarlier = mountShelf("earlier", (texts) => (offerTogether(texts.length > 0), findings.refresh()));
const loadModels = mountModels(() => (clearProblem(), findings.refresh()));
const connect = reporting(() => Promise.all([loadAbout(), loadKnown(), loadEarlier(), loadModels()]));
let crowd;

function showCrowd() {
  const useText = (text) => {
    draft.replace(text);
    toast("The crowd’s rewrite is now your draft. Undo brings the old one back.");
  };
  if (review.isOpen) byId("leave-review").click();
  byId("crowd-dialog").showModal();
  if (crowd) crowd.refresh();
  else crowd = mountCrowd(byId("crowd"), { api, getDraft: () => draft.text, useText });
}

function warnIfUnsaved(event) {
  const hasUnseenRewrite = isRewriting() || (review.isPending && !review.isOpen);
  if (hasUnseenRewrite || isUnsaved(shownText())) event.preventDefault();
}

ignoreStrayClicks();
mountExtension();
mountPairing();
byId("show-crowd").addEventListener("click", showCrowd);
byId("show-help").addEventListener("click", () => byId("help-dialog").showModal());
for (const button of document.querySelectorAll("[data-closes]")) {
  button.addEventListener("click", () => button.closest("dialog").close());
}
addEventListener("beforeunload", warnIfUnsaved);
onNewToken(connect);
connect();
draft.view.focus();

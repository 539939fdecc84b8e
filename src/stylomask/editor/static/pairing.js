// The dialog that pairs the browser extension, and revokes its keys.

import { api } from "./api.js";
import { byId, fill, make } from "./dom.js";
import { reporting } from "./notices.js";

const POLL_MS = 1500;

export function mountPairing() {
  const dialog = byId("pairing-dialog");
  let watching;
  let listed = [];

  function show({ keys }) {
    listed = keys.map((key) => key.id);
    const none = make("li", { class: "muted" }, "No browser is paired.");
    fill(
      byId("keys"),
      keys.length
        ? keys.map((key) =>
            item(
              key,
              reporting(() => revoke(key)),
            ),
          )
        : none,
    );
  }

  async function revoke({ id }) {
    show(await api(`/api/keys/${id}/revoke`));
    byId("paired-title").focus();
  }

  async function offerCode() {
    show(await api("/api/keys"));
    const { code, seconds } = await api("/api/pairing-code");
    const ends = Date.now() + seconds * 1000;
    endOffer(
      make("code", {}, code),
      make("span", { class: "small muted" }, `Works once, for ${seconds / 60} minutes.`),
    );
    watching = setInterval(
      reporting(() => watch(ends)),
      POLL_MS,
    );
  }

  async function watch(ends) {
    if (Date.now() > ends) return endOffer("That code has expired.");
    const found = await api("/api/keys");
    if (found.keys.every((key) => listed.includes(key.id))) return;
    show(found);
    endOffer("Paired.");
  }

  function endOffer(...message) {
    clearInterval(watching);
    fill(byId("code"), ...message);
  }

  byId("show-pairing").addEventListener("click", () => {
    dialog.showModal();
    reporting(async () => show(await api("/api/keys")))();
  });
  byId("new-code").addEventListener("click", reporting(offerCode));
  dialog.addEventListener("close", () => endOffer());
}

function item({ name, created }, onclick) {
  return make(
    "li",
    {},
    make("span", { class: "name" }, name),
    make("span", { class: "small muted" }, `since ${created}`),
    make("button", { class: "small", "aria-label": `Revoke ${name}`, onclick }, "Revoke"),
  );
}

// One sentence under review: accepting it, picking another wording, or editing it.

import { api } from "./api.js";
import { fill, make } from "./dom.js";
import { wordDiff } from "./word-diff.js";

const MOST_OFFERED = 6;
const CHECK_PAUSE_MS = 400;
const PRIVATE = { spellcheck: "false", autocomplete: "off", "data-gramm": "false" };

export class SentenceRow {
  #onChoice;
  #number;
  #checked = { text: null, findings: [] };
  #checkTimer;
  #old = make("p", { class: "wording old" });
  #new = make("p", { class: "wording new" });
  #flags = make("div", { class: "flags", "aria-live": "polite" });
  #panel = make("div", { class: "panel" });
  #buttons = {};
  #openPanel = null;

  /** `onChoice(row, chosen, isStep)` records a choice; `isStep` is false for one that Undo takes with the last. */
  constructor(sentence, number, { onChoice, onAccepted, onFlags }) {
    Object.assign(this, { sentence, onFlags });
    [this.#number, this.#onChoice] = [number, onChoice];
    const accept = () => {
      onChoice(this, { ...sentence.chosen, isAccepted: !sentence.chosen.isAccepted }, true);
      this.closePanel();
      if (sentence.chosen.isAccepted) onAccepted(this);
    };
    const actions = [
      this.#button("accept", "Accept", accept),
      this.#versions().length > 1 &&
        this.#button("pick", `Other wordings (${this.#versions().length - 1})`, () => this.#toggle("pick")),
      this.#button("edit", "Edit", () => this.#toggle("edit")),
    ];
    const rewritten = make(
      "div",
      {},
      unseen("Rewrite: "),
      this.#new,
      this.#panel,
      this.#flags,
      make("div", { class: "actions" }, actions),
    );
    this.element = make("li", {}, make("div", {}, unseen("Your draft: "), this.#old), rewritten);
    this.closePanel();
    this.show();
  }

  get isFlagged() {
    return this.#notes().length > 0;
  }

  focus() {
    this.#buttons.accept.focus();
  }

  show() {
    const { original, chosen } = this.sentence;
    const [old, fresh] = wordDiff(original, chosen.text);
    fill(this.#old, old);
    fill(this.#new, fresh);
    this.#buttons.accept.setAttribute("aria-pressed", chosen.isAccepted);
    this.#showFlags();
    clearTimeout(this.#checkTimer);
    if (this.#isOwnEdit() && this.#checked.text !== chosen.text)
      this.#checkTimer = setTimeout(() => this.#check(), CHECK_PAUSE_MS);
  }

  closePanel() {
    this.#setPanel(null);
  }

  #button(name, label, onclick) {
    this.#buttons[name] = make(
      "button",
      { class: `small ${name}`, "aria-description": `Sentence ${this.#number}`, onclick },
      label,
    );
    return this.#buttons[name];
  }

  #versions() {
    const { text, alternatives, original } = this.sentence;
    return [...new Set([text, ...alternatives.slice(0, MOST_OFFERED), original])];
  }

  #isOwnEdit() {
    return !this.#versions().includes(this.sentence.chosen.text);
  }

  /** Each is a tone and a message. */
  #notes() {
    const { original, text, left, findings, chosen } = this.sentence;
    const meaning = (messages) => messages.map((message) => ["problem", `Check the meaning. ${message}`]);
    if (chosen.text === text)
      return [...meaning(findings), ...(left ? [["caution", `Left as written: ${left}.`]] : [])];
    if (chosen.text === original) return [["caution", "Left as written: you chose your own wording."]];
    return this.#isOwnEdit() ? meaning(this.#checked.findings) : [];
  }

  #showFlags() {
    const notes = this.#notes();
    const isChecked = this.#checked.text === this.sentence.chosen.text;
    const state = isChecked ? "Its meaning was checked by quick rules only." : "Checking its meaning…";
    const edited = this.#isOwnEdit() && make("p", { class: "muted" }, `Your edit. ${state}`);
    fill(
      this.#flags,
      notes.map(([tone, message]) => make("p", { class: `flag ${tone}` }, message)),
      edited,
    );
    this.element.className = `sentence ${notes[0]?.[0] ?? ""}`;
  }

  async #check() {
    const { original, chosen } = this.sentence;
    const unchecked = (error) => ({
      findings: [`It could not be checked here. ${error.isDisconnection ? "" : error.message}`],
    });
    const { findings } = await api("/api/check", { original, rewritten: chosen.text }).catch(unchecked);
    if (chosen.text !== this.sentence.chosen.text) return;
    this.#checked = { text: chosen.text, findings };
    this.#showFlags();
    this.onFlags();
  }

  #toggle(name) {
    this.#setPanel(this.#openPanel === name ? null : name);
    (
      this.#panel.querySelector("textarea, :checked") ??
      this.#panel.querySelector("input") ??
      this.#buttons[name]
    ).focus();
  }

  #setPanel(name) {
    this.#openPanel = name;
    const onkeydown = (event) => {
      if (event.key !== "Escape" && (event.key !== "Enter" || event.shiftKey || event.isComposing)) return;
      event.preventDefault();
      this.#toggle(name);
    };
    fill(this.#panel, name && make("div", { onkeydown }, name === "edit" ? this.#editor() : this.#picker()));
    for (const key of ["pick", "edit"]) this.#buttons[key]?.setAttribute("aria-expanded", key === name);
  }

  /** Each keystroke counts at once, so that no edit is lost for want of confirming it. */
  #editor() {
    let isFirst = true;
    const oninput = ({ target }) => {
      this.#onChoice(this, { text: target.value, isAccepted: false }, isFirst);
      isFirst = false;
    };
    const field = make("textarea", { ...PRIVATE, rows: 3, "aria-label": `Sentence ${this.#number}`, oninput });
    field.value = this.sentence.chosen.text;
    return field;
  }

  #picker() {
    const { original, chosen } = this.sentence;
    const option = (text, index) => {
      const onchange = () => this.#onChoice(this, { text, isAccepted: false }, true);
      const radio = make("input", {
        type: "radio",
        name: `wording-${this.#number}`,
        value: index,
        autocomplete: "off",
        onchange,
      });
      radio.checked = text === chosen.text;
      const own = text === original && make("span", { class: "small muted" }, " (your own wording)");
      return make(
        "label",
        { class: "tick" },
        radio,
        make("span", {}, make("span", { class: "wording" }, wordDiff(original, text)[1]), own),
      );
    };
    return make(
      "div",
      { role: "radiogroup", "aria-label": `Wordings of sentence ${this.#number}` },
      this.#versions().map(option),
    );
  }
}

const unseen = (text) => make("span", { class: "unseen" }, text);

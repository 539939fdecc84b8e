// The only code that runs in a site's tab, and only once the writer invokes the extension there. It adds nothing to the
// page, and is given no text but what the writer has approved. Browsers do not inject modules, so this is a script.

if (!Object.hasOwn(globalThis, "stylomaskField")) {
  const SECRET = /password|one-time-code|cc-/;
  const FORMATTING = "a, img, b, strong, i, em, u, li, table, blockquote, pre, code, h1, h2, h3, h4";
  const IS_FIREFOX = chrome.runtime.getURL("").startsWith("moz-");
  const taken = new Map();

  const squeezed = (text) => text.replace(/\s+/g, " ").trim();
  const lines = (text) => text.split("\n").map(squeezed).filter(Boolean).join("\n");
  const letters = (text) => text.replace(/[\s\u200b\ufeff]/g, "");
  const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

  class PlainField {
    constructor(element) {
      const { value, selectionStart, selectionEnd } = element;
      this.element = element;
      this.before = value;
      this.isPart = selectionStart !== selectionEnd;
      this.place = this.isPart ? [selectionStart, selectionEnd] : [0, value.length];
      this.text = value.slice(...this.place);
    }

    hasChanged() {
      return this.element.value !== this.before;
    }

    cursor() {
      return [this.element.selectionEnd, this.element.selectionEnd];
    }

    /** Selects the place, and gives a test of whether `text` has since replaced it. */
    select([start, end], text) {
      const { element } = this;
      const expected = element.value.slice(0, start) + this.typed(text) + element.value.slice(end);
      element.setSelectionRange(start, end);
      return () => element.value === expected;
    }

    write(text) {
      type(this.element, this.typed(text));
    }

    typed(text) {
      return this.element.localName === "input" ? squeezed(text) : text;
    }
  }

  class RichField {
    constructor(element) {
      const selected = selectionIn(element);
      this.element = element;
      this.before = element.innerText;
      this.isPart = Boolean(selected?.toString());
      this.place = this.isPart ? selected : contentsOf(element);
      this.covered = this.place.toString();
      const text = this.isPart ? selectionOf(element).toString() : element.innerText.trim();
      this.text = text.replace(/\n{3,}/g, "\n\n");
      this.isFormatted = Boolean(this.place.cloneContents().querySelector(FORMATTING));
    }

    /** An editor that redraws itself can move a range and keep its text. */
    hasChanged() {
      if (!this.isPart) this.place = contentsOf(this.element);
      return this.element.innerText !== this.before || this.place.toString() !== this.covered;
    }

    cursor() {
      const place = selectionIn(this.element) ?? contentsOf(this.element);
      place.collapse(false);
      return place;
    }

    select(place, text) {
      const { element } = this;
      const [head, tail] = [contentsOf(element), contentsOf(element)];
      head.setEnd(place.startContainer, place.startOffset);
      tail.setStart(place.endContainer, place.endOffset);
      const expected = letters(head.toString() + text + tail.toString());
      selectionOf(element).setBaseAndExtent(place.startContainer, place.startOffset, place.endContainer, place.endOffset);
      return () => letters(element.textContent) === expected && lines(element.innerText).includes(lines(text));
    }

    /**
     * An editor that keeps a model of its text may miss a change to the page, and then post the old wording while it
     * shows the new. So it is first offered the events that it listens for. It cancels the one that it acts on.
     */
    write(text) {
      const { element } = this;
      const [data, how] = [this.typed(text), { bubbles: true, cancelable: true, composed: true }];
      const paste = new ClipboardEvent("paste", { ...how, clipboardData: new DataTransfer() });
      paste.clipboardData.setData("text/plain", data);
      const input = new InputEvent("beforeinput", { ...how, inputType: "insertText", data });
      const events = IS_FIREFOX ? [input] : [paste, input]; // Firefox hides an extension's paste data from the page.
      if (events.every((event) => element.dispatchEvent(event))) type(element, data);
    }

    /** Where paragraphs are set apart by their margins, a blank line would become an empty paragraph. */
    typed(text) {
      const paragraphs = [...this.element.querySelectorAll("p")];
      const hasMargins = paragraphs.length > 1 && paragraphs.every((paragraph) => paragraph.textContent.trim());
      return hasMargins ? text.replaceAll("\n\n", "\n") : text;
    }
  }

  /** Deprecated, but nothing else both joins the field's undo history and reaches React. */
  function type(element, text) {
    element.ownerDocument.execCommand("insertText", false, text);
  }

  function contentsOf(element) {
    const range = element.ownerDocument.createRange();
    range.selectNodeContents(element);
    return range;
  }

  function selectionOf(element) {
    return element.getRootNode().getSelection?.() ?? element.ownerDocument.getSelection();
  }

  function selectionIn(element) {
    const selection = selectionOf(element);
    const range = selection.rangeCount ? selection.getRangeAt(0) : null;
    return range && element.contains(range.commonAncestorContainer) ? range.cloneRange() : null;
  }

  function focused(root = document) {
    const element = root.activeElement;
    const inner = element?.shadowRoot ?? element?.contentDocument;
    return (inner && focused(inner)) ?? element;
  }

  /** A "show password" button turns the field into a text field, but leaves its other marks. */
  function isSecret(element) {
    return element.type === "password" || SECRET.test(element.getAttribute("autocomplete")?.toLowerCase() ?? "");
  }

  function isPlain(element) {
    return element.localName === "textarea" || (element.localName === "input" && /^(text|search)$/.test(element.type));
  }

  function isWritable(element) {
    const takesText = isPlain(element) ? !element.readOnly && !element.disabled : element.isContentEditable;
    return takesText && element.isConnected && Boolean(element.ownerDocument.defaultView) && !isSecret(element);
  }

  function take(mark) {
    const element = focused() ?? document.documentElement;
    const site = location.host || "this page";
    if (isSecret(element)) return { problem: "secret" };
    if (element.localName === "iframe") return { problem: "frame" };
    if (!isWritable(element)) {
      const text = isPlain(element) ? new PlainField(element).text : selectionOf(element).toString();
      return text.trim() ? { site, text, problem: "fixed" } : { problem: "none" };
    }
    const field = isPlain(element) ? new PlainField(element) : new RichField(element);
    taken.set(mark, field);
    return { site, text: field.text, isPart: field.isPart, isFormatted: Boolean(field.isFormatted) };
  }

  async function insert(mark, text, atCursor) {
    const field = taken.get(mark);
    if (!field || !isWritable(field.element)) return "gone";
    field.element.focus();
    await pause(150); // Many editors restore a selection of their own when they gain the focus.
    if (!atCursor && field.hasChanged()) return "changed";
    const hasArrived = field.select(atCursor ? field.cursor() : field.place, text);
    await pause(150); // They also learn of a new selection only from its event.
    if (focused() !== field.element || !isWritable(field.element)) return "gone";
    if (!atCursor && field.hasChanged()) return "changed";
    field.write(text);
    await pause(200);
    return hasArrived() ? "inserted" : "garbled";
  }

  globalThis.stylomaskField = { take, insert };
}

// Firefox sends a script's last value back, and refuses one that holds functions.
undefined;

// The writer's known writing. The server holds it, and the page only lists it.

import { checkSize } from "./about.js";
import { api, sendFile } from "./api.js";
import { byId, counted, fill, make } from "./dom.js";
import { onDrop, onPick } from "./dropping.js";
import { notify, reporting, toast } from "./notices.js";

const MOST_PROBLEMS = 4;

/** Gives a function that asks the server for the list. */
export function mountKnown(onChange) {
  function show({ known }) {
    const words = known.reduce((sum, source) => sum + source.words, 0);
    byId("known-count").textContent = known.length ? counted(words, "word") : "";
    fill(
      byId("known-list"),
      known.map((source) =>
        item(
          source,
          reporting(() => remove(source)),
        ),
      ),
    );
    onChange();
  }

  async function remove({ id, name }) {
    show(await api(`/api/known/${id}/remove`));
    byId("add-known").focus();
    toast(`Removed ${name}.`);
  }

  async function add(file) {
    checkSize(file);
    show(await sendFile("/api/known/add", file));
  }

  /** One file that cannot be read does not hold up the rest. */
  async function addAll(files) {
    const problems = [];
    for (const file of files) {
      toast(`Reading ${file.name}…`);
      await add(file).catch((error) => problems.push(error.message));
    }
    const more = problems.length - MOST_PROBLEMS;
    notify([
      ...problems.slice(0, MOST_PROBLEMS),
      ...(more > 0 ? [`${counted(more, "more file")} could not be added.`] : []),
    ]);
    toast(`Added ${counted(files.length - problems.length, "file")} to your known writing.`);
  }

  async function addPasted(event) {
    event.preventDefault();
    await add(new File([byId("pasted").value], "Pasted text.txt"));
    byId("paste-form").reset();
    byId("paste-dialog").close();
  }

  onDrop(byId("findings"), addAll);
  onPick(byId("add-known"), byId("known-files"), addAll);
  byId("show-paste").addEventListener("click", () => byId("paste-dialog").showModal());
  byId("paste-form").addEventListener("submit", reporting(addPasted));
  return async () => show(await api("/api/known"));
}

function item({ name, words, warnings }, onclick) {
  return make(
    "li",
    {},
    make("span", { class: "name" }, name),
    make("span", { class: "muted" }, counted(words, "word")),
    make("button", { class: "quiet", "aria-label": `Remove ${name}`, onclick }, "×"),
    warnings.map((warning) => make("p", { class: "muted" }, warning)),
  );
}

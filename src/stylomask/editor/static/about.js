// What the server says of itself: its limits, the files it reads, and whether a rewrite may leave the computer.

import { api } from "./api.js";
import { byId } from "./dom.js";

let mostBytes = Infinity;

export async function loadAbout() {
  const about = await api("/api/about");
  mostBytes = about.max_file_bytes;
  byId("open-file").accept = about.draft_suffixes.join();
  byId("known-files").accept = about.known_suffixes.join();
  if (about.remote) {
    byId("promise").className = "error";
    byId("promise").textContent = "Started with --allow-remote: a rewrite may send your draft to another computer.";
  }
}

/** The server would refuse it too, but only after the browser had read it all. */
export function checkSize(file) {
  if (file.size > mostBytes)
    throw new Error(`${file.name} is larger than the limit of ${mostBytes / 1e6} MB. Split it up.`);
}

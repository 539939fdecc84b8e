// Writes the page's libraries as one module, with their licences beside it: node build.js [FOLDER]
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { build } from "esbuild";

const here = fileURLToPath(new URL(".", import.meta.url));
const folder = process.argv[2] ?? join(here, "../src/stylomask/editor/static/vendor");

const { metafile } = await build({
  absWorkingDir: here,
  entryPoints: ["vendor.js"],
  outfile: join(folder, "libraries.js"),
  banner: { js: "// CodeMirror and jsdiff, built by web/build.js. Their licences are in LICENSES.txt." },
  bundle: true,
  format: "esm",
  minify: true,
  metafile: true,
  target: "es2022",
});

function licence(name) {
  const read = (file) => readFileSync(join(here, "node_modules", name, file), "utf8");
  return `${name} ${JSON.parse(read("package.json")).version}\n\n${read("LICENSE").trim()}\n`;
}

const inputs = Object.values(metafile.outputs).flatMap((output) => Object.keys(output.inputs));
const names = new Set(inputs.flatMap((path) => path.match(/node_modules\/((?:@[^/]+\/)?[^/]+)/)?.[1] ?? []));
writeFileSync(
  join(folder, "LICENSES.txt"),
  [...names]
    .sort()
    .map(licence)
    .join(`\n${"-".repeat(80)}\n\n`),
);

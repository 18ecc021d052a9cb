// Builds src/ into the files that the service serves. They are committed, so that installing the
// service needs no Node.

import { createHash } from "node:crypto";
import { readFile, rm, writeFile } from "node:fs/promises";
import { basename, resolve } from "node:path";
import { bundle } from "./bundle.js";

// A test builds into another folder, to see that the committed files are current.
const STATIC = process.argv[2] ? resolve(process.argv[2], "static") : "../service/kingcell/static";
process.chdir(import.meta.dirname);
await rm(STATIC, { recursive: true, force: true });

await bundle({
  entryPoints: { kingcell: "src/client/index.ts", "kingcell-board": "src/board/kingcell-board.ts" },
  outdir: `${STATIC}/embed`,
  minify: true,
});

// A hash in each name ties the page to the files of its own release.
const { metafile } = await bundle({
  entryPoints: ["src/page/main.ts", "src/page/styles.css", "src/page/icon.svg", "src/app/*.png"],
  entryNames: "[name]-[hash]",
  outdir: `${STATIC}/page`,
  loader: { ".svg": "copy", ".png": "copy" },
  minify: true,
  metafile: true,
});
const addresses = Object.keys(metafile.outputs)
  .map((file) => `page/${basename(file)}`)
  .sort();

/** Copy a file that names those, and put in their hashes. */
async function copyWithHashes(source) {
  let text = await readFile(source, "utf8");
  for (const address of addresses) {
    text = text.replaceAll(`"${address.replace(/-\w+\./, ".")}"`, `"${address}"`);
  }
  await writeFile(`${STATIC}/${basename(source)}`, text);
  return text;
}

await copyWithHashes("src/app/manifest.webmanifest");
const page = await copyWithHashes("src/page/index.html");
const release = {
  hash: createHash("sha256").update(page).digest("hex"),
  files: addresses.filter((address) => page.includes(address)),
};
const license = await readFile("node_modules/workbox-core/LICENSE", "utf8");
await bundle({
  entryPoints: ["src/app/service-worker.ts"],
  outdir: STATIC,
  format: "iife",
  define: { RELEASE: JSON.stringify(release) },
  footer: { js: `/* This includes Workbox.\n\n${license}*/` },
  minify: true,
});

// Builds src/ into the files that the service serves. They are committed, so that installing the
// service needs no Node.

import { copyFile, readFile, rm, writeFile } from "node:fs/promises";
import { basename } from "node:path";
import { bundle } from "./bundle.js";

process.chdir(import.meta.dirname);
const STATIC = "../service/kingcell/static";

await rm(STATIC, { recursive: true, force: true });
await bundle({
  minify: true,
  entryPoints: { kingcell: "src/client/index.js", "kingcell-board": "src/board/kingcell-board.js" },
  outdir: `${STATIC}/embed`,
});

// A hash in each name ties the page to the files of its own release.
const { metafile } = await bundle({
  minify: true,
  entryPoints: ["src/page/main.js", "src/page/styles.css"],
  entryNames: "[name]-[hash]",
  outdir: `${STATIC}/page`,
  metafile: true,
});
let page = await readFile("src/page/index.html", "utf8");
for (const [file, { entryPoint }] of Object.entries(metafile.outputs)) {
  page = page.replaceAll(`"page/${basename(entryPoint)}"`, `"page/${basename(file)}"`);
}
await writeFile(`${STATIC}/index.html`, page);
await copyFile("src/page/icon.svg", `${STATIC}/page/icon.svg`);

// esbuild, with the two kinds of import that the sources add to JavaScript's own.
// src/modules.d.ts gives their types.

import { readdir } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { build } from "esbuild";

/** `import text from "./x.css" with { type: "text" }` has the sheet's own imports in it. */
const stylesAsText = {
  name: "styles-as-text",
  setup({ onLoad }) {
    onLoad({ filter: /\.css$/ }, async ({ path, with: { type } }) => {
      if (type !== "text") return;
      const { outputFiles } = await bundle({ entryPoints: [path], minify: true, write: false });
      return { contents: outputFiles[0].text, loader: "text" };
    });
  },
};

/** `import catalogs from "./words/*.json"` gives each file by its name, so no list needs editing. */
const jsonFolders = {
  name: "json-folders",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /\/\*\.json$/ }, ({ path, resolveDir }) => ({
      path: join(resolveDir, path),
    }));
    onLoad({ filter: /\*\.json$/ }, async ({ path }) => {
      const files = (await readdir(dirname(path))).filter((file) => file.endsWith(".json")).sort();
      const imports = files.map(
        (file, index) => `import file${index} from "./${file}" with { type: "json" };`,
      );
      const entries = files.map((file, index) => `"${basename(file, ".json")}": file${index}`);
      return {
        contents: `${imports.join("")} export default {${entries}};`,
        resolveDir: dirname(path),
      };
    });
  },
};

/** @param {import("esbuild").BuildOptions} options Their paths are relative to this folder. */
export function bundle(options) {
  return build({
    absWorkingDir: import.meta.dirname,
    bundle: true,
    format: "esm",
    target: "es2022",
    charset: "utf8",
    plugins: [stylesAsText, jsonFolders],
    ...options,
  });
}

// Bundles an app's main.js with each bundler, as it is by default, into a file in out/.

import { resolve } from "node:path";
import { promisify } from "node:util";
import * as esbuild from "esbuild";
import * as vite from "vite";
import webpack from "webpack";

for (const [format, ending] of Object.entries({ iife: "cjs", cjs: "cjs", esm: "mjs" })) {
  const outfile = `out/esbuild-${format}.${ending}`;
  await esbuild.build({ entryPoints: ["main.js"], bundle: true, format, outfile });
}

const rolldownOptions = { input: "main.js", output: { entryFileNames: "vite.mjs" } };
await vite.build({ build: { outDir: "out", emptyOutDir: false, rolldownOptions } });

const output = { path: resolve("out"), filename: "webpack.cjs" };
const stats = await promisify(webpack)({ mode: "production", entry: "./main.js", output });
if (stats.hasErrors() || stats.hasWarnings()) throw new Error(stats.toString());

// Builds the npm package's one script. tsconfig.package.json then adds its declarations.

import { rm } from "node:fs/promises";
import { bundle } from "./bundle.js";

await rm(new URL("dist", import.meta.url), { recursive: true, force: true });
await bundle({
  entryPoints: ["src/client/index.ts"],
  outfile: "dist/kingcell.js",
  // No service serves this script, and bundlers disagree on what its address means.
  define: { "import.meta.url": "undefined" },
});

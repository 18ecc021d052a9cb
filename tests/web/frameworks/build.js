// Builds the manual's React and Vue examples into apps. Each defines show(props), to draw it anew.

import { readFileSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";
import { compileScript, parse } from "vue/compiler-sfc";

const compilerOptions = { isCustomElement: (tag) => tag === "kingcell-board" };
const { descriptor } = parse(readFileSync("example.vue", "utf8"), {
  templateParseOptions: compilerOptions,
});
const options = { id: "example", inlineTemplate: true, templateOptions: { compilerOptions } };
writeFileSync("example-vue.js", compileScript(descriptor, options).content);

const APPS = {
  react: `
    import { StrictMode } from "react";
    import { flushSync } from "react-dom";
    import { createRoot } from "react-dom/client";
    import Solitaire from "./example.jsx";
    const root = createRoot(document.querySelector("main"));
    window.show = (props) =>
      flushSync(() => root.render(<StrictMode>{props && <Solitaire {...props} />}</StrictMode>));`,
  vue: `
    import { h, KeepAlive, render } from "vue";
    import Solitaire from "./example-vue.js";
    window.show = (props) =>
      render(h(KeepAlive, [props && h(Solitaire, props)]), document.querySelector("main"));`,
};

for (const [name, contents] of Object.entries(APPS)) {
  const stdin = { contents, loader: "jsx", resolveDir: "." };
  buildSync({ stdin, bundle: true, jsx: "automatic", outfile: `${name}.js` });
}

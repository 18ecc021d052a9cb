import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(
  { ignores: [".*/", "build/", "**/dist/", "web/src/client/api.ts"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "no-console": "error", "no-var": "error", "prefer-const": "error" },
  },
  { files: ["tests/**/*.js", "web/*.js"], languageOptions: { globals: globals.node } },
  {
    files: ["**/*.ts"],
    extends: [typescript.configs.recommended],
    // The tests of types mark each line that must not compile.
    rules: { "@typescript-eslint/ban-ts-comment": ["error", { "ts-expect-error": false }] },
  },
);

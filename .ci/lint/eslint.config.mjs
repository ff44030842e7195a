// Patterns are from the project's folder, where .ci/checks/languages.sh runs eslint.
import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["templates/**"], languageOptions: { globals: globals.browser, sourceType: "script" } },
  { files: ["templates/screen/**"], languageOptions: { sourceType: "module" } },
  { ignores: ["templates/**"], languageOptions: { globals: globals.node } },
];

import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/target/", "out/", "snapshots/"] },
  js.configs.recommended,
  // Tests run in Node, and hand functions to a browser. Generated code gets no globals.
  { files: ["tests/**", "benches/**", "scripts/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  { files: ["templates/**"], languageOptions: { sourceType: "script", globals: globals.browser } },
];

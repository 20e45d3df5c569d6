import js from "@eslint/js";
import globals from "globals";

const miniquad = {
  importObject: "readonly",
  resize: "readonly",
  wasm_exports: "writable",
  wasm_memory: "writable",
};

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...miniquad } },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      "no-eval": "error",
      // Text from a level or a link must stay text.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
  { files: ["test/**", "*.js"], languageOptions: { globals: globals.node } },
];

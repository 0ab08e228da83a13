// Paths are relative to the repository's root, where ESLint runs.

import js from "@eslint/js";
import globals from "globals";
import { EXEMPT } from "./exempt.js";

export default [
  { ignores: EXEMPT },
  js.configs.recommended,
  { files: ["service/**"], languageOptions: { globals: globals.browser } },
  { files: ["lint/**"], languageOptions: { globals: globals.node } },
];

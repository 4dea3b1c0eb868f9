import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(js.configs.recommended, typescript.configs.recommendedTypeChecked, {
  languageOptions: { parserOptions: { projectService: true } },
  // TypeScript finds undefined names itself, and knows each environment's globals.
  rules: { "no-undef": "off", eqeqeq: "error", "max-lines": ["error", 500] },
});

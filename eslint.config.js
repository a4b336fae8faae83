import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(
  globalIgnores(["build", "dist", ".tools", ".wrangler"]),
  js.configs.recommended,
  typescript.configs.recommended,
  // Playwright reads a fixture's needs from its first parameter, even when that is {}.
  { files: ["e2e/**"], rules: { "no-empty-pattern": ["error", { allowObjectPatternsAsParameters: true }] } },
);

import js from "@eslint/js";
import ts from "typescript-eslint";

export default ts.config(
  { ignores: ["dist", "src/api.ts"] },
  js.configs.recommended,
  ts.configs.recommended,
  { rules: { "no-undef": "off", "max-len": ["error", 120] } }, // tsc knows the globals
);

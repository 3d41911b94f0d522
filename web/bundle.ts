// Puts the page together in dist/, from src/ and the module in generated/.

import { mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";

import { buildSync } from "esbuild";

import { call, initSync } from "./generated/gridwit_wasm.js";
import type { Call, Output } from "./generated/schema";

/** The oldest that can run the engine. esbuild rewrites what they lack, such as nested rules and `user-select`. */
const BROWSERS = ["chrome112", "firefox119", "safari16.4"];

function bundled(entry: string, define: Record<string, string> = {}): string {
  const options = { bundle: true, minify: true, write: false, format: "iife", target: BROWSERS } as const;
  const { outputFiles } = buildSync({ ...options, entryPoints: [entry], define, loader: { ".puzzle": "text" } });
  return outputFiles[0]?.text ?? "";
}

function kindExamples(): { kind: string; title: string | undefined; text: string }[] {
  return readdirSync("../puzzles/kinds").map((name) => {
    const text = readFileSync(`../puzzles/kinds/${name}`, "utf8");
    return { kind: name.replace(".puzzle", ""), title: /^title "(.*)"$/m.exec(text)?.[1], text };
  });
}

function firstPicture(isDark: boolean): Output["output"] {
  const input = { text: readFileSync("../puzzles/kenken/hard-6.puzzle", "utf8"), index: 0, entries: {}, isDark };
  return (JSON.parse(call(JSON.stringify({ name: "picture", input } satisfies Call))) as Output).output;
}

initSync({ module: readFileSync("generated/gridwit_wasm_bg.wasm") });
// A page that is opened from a file cannot start a worker from another, so the worker travels as text.
const script = bundled("src/main.ts", {
  WORKER_SOURCE: JSON.stringify(bundled("src/worker.ts")),
  KIND_EXAMPLES: JSON.stringify(kindExamples()),
  FIRST_PICTURES: JSON.stringify({ light: firstPicture(false), dark: firstPicture(true) }),
});
const engine = readFileSync("generated/engine.bin");
const page = (ending: string): string =>
  readFileSync("src/index.html", "utf8")
    .replace("<!-- style -->", () => `<style>${bundled("src/style.css")}</style>`)
    .replace("<!-- scripts -->", () => ending);

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
writeFileSync("dist/app.js", script);
writeFileSync("dist/engine.bin", engine);
writeFileSync("dist/index.html", page(`<script src="app.js"></script>`));
const inlined = `<script id="engine" type="application/octet-stream">${engine.toString("base64")}</script>`;
writeFileSync("dist/gridwit.html", page(`${inlined}<script>${script}</script>`));

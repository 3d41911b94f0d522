// Puts the page together in dist/, from src/ and the module in generated/.

import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";

import { buildSync } from "esbuild";

function bundled(entry: string, define: Record<string, string> = {}): string {
  const options = { bundle: true, minify: true, write: false, format: "iife", target: "es2022" } as const;
  const { outputFiles } = buildSync({ ...options, entryPoints: [entry], define, loader: { ".puzzle": "text" } });
  return outputFiles[0]?.text ?? "";
}

// A page that is opened from a file cannot start a worker from another, so the worker travels as text.
const script = bundled("src/main.ts", { WORKER_SOURCE: JSON.stringify(bundled("src/worker.ts")) });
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

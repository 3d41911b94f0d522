// The page's budgets: `npm run bench -- [KILLERS]`, after `web/build` and `cargo build --release`.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

import { buildSync } from "esbuild";
import type { Page } from "playwright-core";

import type * as Engine from "../generated/gridwit_wasm.js";
import { close, paste, press, puzzle, visit } from "./browser";

const ROUNDS = 5;
const EDITS = 20;

function gridwit(command: string, input = ""): string {
  const binary = process.env.GRIDWIT ?? "../target/release/gridwit";
  return execFileSync(binary, command.split(" "), { input, encoding: "utf8" });
}

async function milliseconds(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

function sizes(): void {
  const size = (name: string): number => gzipSync(readFileSync(`dist/${name}`)).length / 1e6;
  const hosted = size("index.html") + size("app.js") + size("engine.bin");
  console.log(`gzipped: ${hosted.toFixed(2)} MB hosted, ${size("gridwit.html").toFixed(2)} MB as one file; budget 2.5`);
}

/** On a first visit, from the request to the first picture, and to the first verdict. */
async function start(): Promise<void> {
  const times: [number, number][] = [];
  const watch = `window.seen = {};
    new MutationObserver(() => {
      if (document.querySelector("#preview[src], #picture[src]")) seen.picture ??= performance.now();
      if (document.querySelector("#verdict.unique")) seen.verdict ??= performance.now();
    }).observe(document, { subtree: true, attributes: true });`;
  for (let round = 0; round < ROUNDS; round++)
    await visit(async (page) => {
      await page.addInitScript(`localStorage.clear(); ${watch}`);
      await page.reload();
      await page.waitForSelector("#verdict.unique");
      times.push(await page.evaluate<[number, number]>("[seen.picture, seen.verdict]"));
    });
  const least = (index: 0 | 1): string => Math.min(...times.map((it) => it[index])).toFixed(0);
  console.log(`the first picture after ${least(0)} ms, and its verdict after ${least(1)} ms`);
}

/** From a key to the frame after the new verdict. */
async function timedKey(page: Page, key: string): Promise<number> {
  const watch = await page.evaluateHandle(() => ({
    time: new Promise<number>((resolve) => {
      const verdict = document.getElementById("verdict") as HTMLElement;
      addEventListener("keydown", ({ timeStamp }) => {
        new MutationObserver(() => {
          if (verdict.className !== "stale") requestAnimationFrame(() => resolve(performance.now() - timeStamp));
        }).observe(verdict, { attributes: true });
      });
    }),
  }));
  await page.keyboard.press(key);
  return watch.evaluate(({ time }) => time);
}

/** Erases a clue and brings it back, at a typist's pace. */
async function edits(page: Page, name: string): Promise<void> {
  await paste(page, puzzle(name));
  await press(page, "Clues");
  const clued = await page.locator('[aria-label*="given"], [role=gridcell][aria-label*=", in "]').all();
  const times: number[] = [];
  for (const element of clued.slice(0, EDITS / 2)) {
    await element.click();
    for (const key of ["Delete", "Control+z"]) {
      await page.waitForTimeout(300);
      times.push(await timedKey(page, key));
    }
  }
  times.sort((a, b) => a - b);
  console.log(
    `${name}: a verdict in ${times[EDITS / 2]?.toFixed(0)} ms, at most ${times.at(-1)?.toFixed(0)}; budget 100`,
  );
}

/** In the browser, but straight through the module, so that no drawing is timed. */
async function killers(page: Page, path?: string): Promise<void> {
  const all = path ? gridwit(`convert ${path}`) : gridwit("generate killer --difficulty expert --count 100 --seed 1");
  const options = { bundle: true, write: false, globalName: "engine" } as const;
  const [glue] = buildSync({ ...options, entryPoints: ["generated/gridwit_wasm.js"] }).outputFiles;
  const engine = await page.evaluateHandle<typeof Engine>(`${glue?.text}; engine`);
  await engine.evaluate(
    async ({ default: start }, base64) =>
      void (await start({ module_or_path: Uint8Array.from(atob(base64), (it) => it.charCodeAt(0)) })),
    readFileSync("generated/gridwit_wasm_bg.wasm", "base64"),
  );
  const inputs = all.split("\n\n").map((text) => JSON.stringify({ name: "verdict", input: { text, index: 0 } }));
  let [native, wasm] = [Infinity, Infinity];
  for (let round = 0; round < ROUNDS; round++) {
    native = Math.min(native, await milliseconds(() => gridwit("check --threads 1 -", all)));
    wasm = Math.min(
      wasm,
      await milliseconds(() => engine.evaluate(({ call }, inputs) => inputs.forEach((it) => call(it)), inputs)),
    );
  }
  console.log(
    `${inputs.length} killers: ${wasm.toFixed(0)} ms, ${(wasm / native).toFixed(2)} of the native time; budget 2`,
  );
}

sizes();
await start();
await visit(async (page) => {
  for (const name of ["sudoku/course", "kenken/expert-9", "killer/hard-9"]) await edits(page, name);
  await killers(page, process.argv[2]);
});
await close();

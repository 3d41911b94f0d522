import assert from "node:assert/strict";
import { after, test } from "node:test";

import type { Page } from "playwright-core";

import { cell, close, downloaded, drag, ink, paste, press, puzzle, sees, visit } from "./browser";

after(close);

async function set(page: Page, text: string) {
  await paste(page, text);
  await press(page, "Set");
  await sees(page, ".cm-content", text.split("\n")[0] ?? "");
}

async function append(page: Page, text: string) {
  await page.focus(".cm-content");
  await page.keyboard.press("Control+End");
  await page.keyboard.type(text);
}

test("drawing writes a line, and the text and the picture point at each other", () =>
  visit(async (page) => {
    await set(page, "sudoku 4\n");
    await sees(page, "#count", "exactly 288");
    await page.selectOption("#tool", "thermo");
    await drag(page, "r1c1 r1c2 r1c3 r1c4");
    await sees(page, "#count", "exactly 12");
    await sees(page, ".cm-line.pointed", "thermo r1c1 r1c2 r1c3 r1c4");
    assert.match((await cell(page, "r2c1").getAttribute("aria-label")) ?? "", /column 1, could be 3, could be 4$/);
    await cell(page, "r4c4").click();
    await page.locator(".cm-line", { hasText: "thermo" }).hover({ position: { x: 20, y: 8 } });
    await page.waitForFunction(() => document.querySelectorAll("#tints .pointed").length === 4);
    await sees(page, ".cm-tooltip", "less than the next");
    await press(page, "Undo");
    await sees(page, "#count", "exactly 288");
    assert.doesNotMatch(await page.innerText(".cm-content"), /thermo/);
  }));

test("the editor completes, reports and fixes", () =>
  visit(async (page) => {
    await set(page, "sudoku 4\n");
    await append(page, "renb");
    await page.locator(".cm-tooltip-autocomplete li", { hasText: /^renban$/ }).click();
    await append(page, " r1c1 r1c2\nwhispr r2c1 r2c2");
    await sees(page, "#verdict", "not yet a puzzle");
    await page.waitForSelector("#paper.outdated");
    await page.waitForSelector(".cm-lintRange-error");
    await page.keyboard.press("Control+Shift+M");
    await page.click(".cm-panel-lint .cm-diagnosticAction");
    await sees(page, ".cm-content", "renban r1c1 r1c2whisper r2c1 r2c2");
    await sees(page, "#verdict", "Several solutions");
  }));

test("a draft is estimated, and a long count can be cancelled while the page goes on", () =>
  visit(async (page) => {
    await set(page, "sudoku 9\n");
    await sees(page, "#count", /about 6\.\d+e21/);
    await press(page, "Count exactly");
    await sees(page, "#busy", "Counting");
    await press(page, "Cancel");
    await page.waitForSelector(".busy", { state: "detached" });
    await sees(page, "#count", "about");
    await append(page, "allow 1 r1c1 r1c2");
    await sees(page, "#verdict", "No solution");
  }));

test("a written rule and a library kind give their grade and spare clues", () =>
  visit(async (page) => {
    await set(page, puzzle("written/rule"));
    await sees(page, "#count", "exactly 1");
    await set(page, puzzle("kinds/kakuro"));
    await sees(page, "#count", "exactly 1");
    await set(page, puzzle("kenken/course"));
    await sees(page, "#count", "exactly 1");
    assert.equal(await ink(page, "mark"), "", "looking at the text must not give the solution away");
    await page.check("#show-candidates");
    await page.waitForSelector("#ink .mark");
    await press(page, "Grade");
    await sees(page, "#findings", "Grade: easy");
    await press(page, "Redundant clues");
    await page.waitForSelector("#tints .spare");
  }));

test("exports open again as the same puzzle", () =>
  visit(async (page) => {
    const text = puzzle("rules/thermo");
    await set(page, text);
    await press(page, "Share");
    assert.equal(await downloaded(page, "Puzzle file"), text);
    assert.match(await downloaded(page, "SVG"), /^<svg /);
    assert.match(await downloaded(page, "PDF"), /^%PDF-/);
    const links = [];
    for (const site of ["SudokuPad", "f-puzzles"]) {
      await press(page, site);
      await sees(page, "#shared", `A link to ${site}`);
      links.push(await page.inputValue("#address"));
    }
    await press(page, "Close");
    const solution = async (source: string) => {
      await paste(page, source);
      await sees(page, "#verdict", "One solution");
      await press(page, "Solution");
      await sees(page, "#advice", "This is the solution");
      return ink(page, "value");
    };
    const wanted = await solution(text);
    for (const link of links) assert.equal(await solution(link), wanted);
  }));

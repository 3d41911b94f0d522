import assert from "node:assert/strict";
import { after, test } from "node:test";

import type { Page } from "playwright-core";

import { cell, close, downloaded, drag, marks, paste, press, puzzle, sees, values, visit } from "./browser";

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
    assert.equal(await marks(page), "", "looking at the text must not give the solution away");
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
      return values(page);
    };
    const wanted = await solution(text);
    for (const link of links) assert.equal(await solution(link), wanted);
  }));

async function hasText(page: Page, text: string) {
  await sees(page, ".cm-content", new RegExp(`^${text.replaceAll("\n", "")}$`));
}

test("Erase takes only the circle that was chosen", () =>
  visit(async (page) => {
    await set(page, "sudoku 4\nodd r1c1 r2c3 r4c4\n");
    await cell(page, "r2c3").click();
    await press(page, "Erase");
    await hasText(page, "sudoku 4\nodd r1c1 r4c4");
  }));

test("a line is replaced by redrawing, shortened by dragging back, and extended by Shift-click", () =>
  visit(async (page) => {
    await set(page, "sudoku 6\nthermo r1c1 r1c2\n");
    await page.selectOption("#tool", "thermo");
    await drag(page, "r1c1 r1c2 r1c3 r1c4 r1c3");
    await hasText(page, "sudoku 6\nthermo r1c1 r1c2 r1c3");
    await cell(page, "r2c3").click({ modifiers: ["Shift"] });
    await hasText(page, "sudoku 6\nthermo r1c1 r1c2 r1c3 r2c3");
  }));

test("Enter makes a new line unless a completion was chosen", () =>
  visit(async (page) => {
    await set(page, "sudoku 4\n");
    await append(page, "ren");
    await page.waitForSelector(".cm-tooltip-autocomplete li");
    await page.keyboard.press("Enter");
    assert.deepEqual(await page.locator(".cm-line").allTextContents(), ["sudoku 4", "ren", ""]);
  }));

test("Suggest a clue adds one, and Complete the rest", () =>
  visit(async (page) => {
    await set(page, "sudoku 6\nthermo r1c1 r1c2 r1c3\n");
    await press(page, "Suggest a clue");
    await sees(page, "#findings", "Added");
    assert.equal((await page.locator(".cm-line").allTextContents()).filter(Boolean).length, 3);
    await press(page, "Complete");
    await sees(page, "#verdict", "One solution");
  }));

test("the marks of a library kind are placed on the grid", () =>
  visit(async (page) => {
    await set(page, "slitherlink 4\n");
    await cell(page, "r1c1").click();
    await page.keyboard.type("3\n");
    await sees(page, ".cm-content", /3 r1c1$/);
    await set(page, "masyu 4\n");
    await page.selectOption("#tool", { index: 1 });
    await cell(page, "r1c2").click();
    await sees(page, ".cm-content", /r1c2$/);
  }));

test("Share and Grade leave a count running, and an exact count stands until the puzzle changes", () =>
  visit(async (page) => {
    await set(page, "sudoku 9\n");
    await press(page, "Count exactly");
    await sees(page, "#busy", "Counting");
    await press(page, "Grade");
    await sees(page, "#notices", "has a grade");
    await press(page, "Share");
    await sees(page, "#shared", "A link to this puzzle");
    await press(page, "Close");
    await sees(page, "#busy", "Counting");
    await set(page, "latin 6\nthermo r1c1 r2c2 r3c3\nrenban r5c5 r4c4\n");
    assert.equal(await page.locator(".notice").count(), 0);
    await press(page, "Count exactly");
    await sees(page, "#count", "exactly 18063360");
    await append(page, "# a remark");
    await press(page, "Play");
    await press(page, "Set");
    await sees(page, "#count", "exactly 18063360");
    await append(page, "\ngiven 1 r1c1");
    await sees(page, "#count", /^Solutions: (?!exactly 18063360)/);
  }));

test("a clue that is drawn again takes the place of the first", () =>
  visit(async (page) => {
    await set(page, "sudoku 6\nodd r5c1 r5c2\nthermo r1c1 r1c2 r1c3 r1c4\n");
    await page.selectOption("#tool", "thermo");
    await drag(page, "r1c4 r1c3");
    await page.selectOption("#tool", "even");
    await cell(page, "r5c2").click();
    await hasText(page, "sudoku 6\nthermo r1c1 r1c2 r1c3\nodd r5c1\neven r5c2");
    await set(page, "nonogram 3\nshaded 1 r1c1 r1c2 r1c3\n");
    await drag(page, "r1c3 r1c2");
    await page.keyboard.type("2\n");
    await hasText(page, "nonogram 3\nshaded 2 r1c1 r1c2 r1c3");
  }));

test("pairs, lists and numbered circles are entered as the page advises", () =>
  visit(async (page) => {
    for (const [header, cells, keys, line] of [
      ["numberlink 4", "r1c1 r2c1 r2c3", "1\n", "pair 1 r1c1 r2c3"],
      ["tapa 4", "r2c2", "1 3\n", "stretches 1 3 r2c2"],
      ["masyu 4", "r1c2", "O\n", "white r1c2"],
    ] as const) {
      await set(page, `${header}\n`);
      await drag(page, cells);
      await page.keyboard.type(keys);
      await hasText(page, header + line);
    }
    await set(page, "mathrax 4\n");
    await press(page, "Clues");
    await drag(page, "r1c1 r1c2 r2c2 r2c1");
    await page.keyboard.type("5");
    await press(page, "plus");
    await press(page, "Set");
    await hasText(page, "mathrax 4\nplus 5 r1c1 r1c2 r2c1 r2c2");
  }));

test("a draft that may only lack clues is not accused, and a blank Hashi is completed", () =>
  visit(async (page) => {
    await set(page, "nurikabe 5\nisland 1 r1c1\n");
    await sees(page, "#verdict", "No solution yet");
    assert.equal(await page.locator("#tints .wrong").count(), 0);
    await press(page, /look for a mistake/);
    await page.waitForSelector("#notes .error");
    await set(page, "hashi 5\n");
    await press(page, "Complete");
    await sees(page, ".cm-content", "island");
  }));

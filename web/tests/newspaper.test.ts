import assert from "node:assert/strict";
import { after, test } from "node:test";

import {
  PHONE,
  cell,
  close,
  downloaded,
  drag,
  marks,
  paste,
  press,
  puzzle,
  sees,
  startBlank,
  values,
  visit,
} from "./browser";

after(close);

const CAGES = [
  ["16×", "r1c1 r1c2 r2c2"],
  ["7+", "r1c4 r1c3 r2c3"],
  ["2−", "r2c1 r3c1"],
  ["18×", "r3c2 r4c2 r4c1"],
  ["2÷", "r3c3 r3c4"],
  ["2÷", "r4c3 r4c4"],
] as const;
const SOLUTION = "2413123431424321";

test("a KenKen is copied by touch, and its wrong clue is one tap from mended", () =>
  visit(async (page) => {
    await startBlank(page, "kenken", 4);
    for (const [clue, cells] of CAGES) {
      await drag(page, cells);
      for (const key of clue) await page.locator("#keys button", { hasText: key }).tap();
    }
    await drag(page, "r2c4");
    await page.locator("#keys button", { hasText: "4" }).tap();
    await page.tap("#add");
    // The grid has no solution before this edit too, so its verdict alone could be the earlier one.
    await page.waitForSelector('[aria-label^="Row 2 column 4, "][aria-label$="in 4 of 1 cell"]');
    await sees(page, "#verdict", "No solution");
    await sees(page, "#notes", "r3c2 may be wrong");
    assert.match((await cell(page, "r4c1").getAttribute("aria-label")) ?? "", /marked wrong/);
    assert.equal(await page.locator("#editor").isVisible(), false);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    await press(page, /^Change 18.* to 12/);
    await sees(page, "#verdict", "One solution");
    assert.equal(await values(page), "");
  }, PHONE));

test("the sizes follow the kind at once, so that a quick choice is not overwritten", () =>
  visit(async (page) => {
    await press(page, "Enter your own");
    const size = await page.locator("#own-kind").evaluate((kinds: HTMLSelectElement) => {
      kinds.value = "sudoku";
      kinds.dispatchEvent(new Event("change"));
      return document.querySelector<HTMLSelectElement>("#own-size")?.value;
    });
    assert.equal(size, "9");
  }));

test("a clue that does not fit is refused, with the reason", () =>
  visit(async (page) => {
    await startBlank(page, "kenken", 4);
    await drag(page, "r1c1 r1c2");
    await page.keyboard.type("12\n");
    await sees(page, "#status", "Add the operator");
  }));

test("half-typed clues stay with their cells, and a replaced cage is mentioned", () =>
  visit(async (page) => {
    await startBlank(page, "killer", 9);
    for (const [cells, keys] of [
      ["r1c1 r1c2", "12"],
      ["r2c1 r2c2", "7+"],
      ["r3c1", "9+"],
      ["r2c2 r2c3", "8+"],
    ] as const) {
      await drag(page, cells);
      await page.keyboard.type(keys);
    }
    await sees(page, "#status", "That replaced 7+");
    await press(page, "Set");
    await sees(page, ".cm-content", /^killer 912\+ r1c1 r1c29\+ r3c18\+ r2c2 r2c3$/);
  }));

test("a stray given is offered for removal, which spoils nothing", () =>
  visit(async (page) => {
    await paste(page, puzzle("sudoku/course"));
    await press(page, "Clues");
    await cell(page, "r9c9").click();
    await page.keyboard.press("6");
    await press(page, "Remove 6");
    await sees(page, "#verdict", "One solution");
    assert.equal(await cell(page, "r9c9").getAttribute("aria-label"), "Row 9 column 9");
    await press(page, "Share");
    assert.equal(await downloaded(page, "Puzzle file"), puzzle("sudoku/course"));
  }));

test("a Sudoku is typed, played and solved by the keyboard alone", () =>
  visit(async (page) => {
    await startBlank(page, "sudoku", 4);
    await page.keyboard.type("13");
    await page.keyboard.press("Backspace");
    await page.keyboard.type("92 43 1 21 3 321");
    await page.waitForSelector('[aria-label="Row 4 column 4, given 1"]');
    await sees(page, "#verdict", "One solution");
    await page.locator("#mode-play").press("Enter");
    await page.focus("#undo");
    await page.keyboard.press("Tab");
    for (const key of ["ArrowLeft", "ArrowLeft", "ArrowLeft", "Shift+Digit4"]) await page.keyboard.press(key);
    assert.equal(await marks(page), "4");
    await page.keyboard.press("4");
    await page.locator("#check").press("Enter");
    await sees(page, "#advice", "All right so far");
    await page.keyboard.press("2");
    assert.equal(await values(page), "2", "keys must reach the grid from a button");
    await page.keyboard.press("Control+z");
    await page.keyboard.press("Control+z");
    assert.deepEqual([await values(page), await marks(page)], ["", "4"]);
    await page.keyboard.press("Control+y");
    assert.equal(await values(page), "4");
  }));

test("help comes only when asked for, and hints lead to the solution", () =>
  visit(async (page) => {
    await paste(page, puzzle("kenken/course"));
    await sees(page, "#verdict", "One solution");
    assert.equal(await page.locator("#ink *, #tints *").count(), 0);
    await cell(page, "r1c1").click();
    await page.keyboard.press("1");
    await press(page, "Check");
    await sees(page, "#advice .error", "breaks the 16* cage");
    await press(page, "Erase");
    await press(page, "Nudge");
    await page.waitForSelector("#tints .area");
    assert.equal(await page.locator("#ink *").count(), 0);
    for (let filled = 0; filled < 16; filled++) {
      await press(page, "Hint");
      while ((await page.textContent("#advice .primary")) === "Next step") await press(page, "Next step");
      assert.equal(await page.locator("#tints .goal").count(), 1);
      await press(page, "Write it in");
    }
    await sees(page, "#status", "Solved");
    await press(page, "Clear my answers");
    await press(page, "Solution");
    await sees(page, "#advice", "This is the solution");
    assert.equal(await values(page), SOLUTION);
  }));

test("a file opens as it was saved, and a broken text says why", () =>
  visit(async (page) => {
    await press(page, "Enter your own");
    const buffer = Buffer.from(`\ufeff${puzzle("kenken/course").replaceAll("\n", "\r\n")}`, "utf16le");
    await page.setInputFiles("#own-file", { name: "cages.txt", mimeType: "text/plain", buffer });
    await sees(page, "#title", "KenKen 4×4");
    await sees(page, "#verdict", "One solution");
    await paste(page, "sudoku 4\nthermoo r1c1 r1c2\n");
    await sees(page, "#notes", "Line 2");
    await press(page, "Change it to thermo");
    await sees(page, "#verdict", "Several solutions");
  }));

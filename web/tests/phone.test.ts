// On a phone, the grid stays where it is, and all that concerns it is in sight.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import type { Page } from "playwright-core";

import {
  PHONE,
  cell,
  close,
  drag,
  hasValues,
  labelOf,
  paste,
  press,
  puzzle,
  sees,
  startBlank,
  stroke,
  visit,
} from "./browser";

after(close);

async function isInSight(page: Page, selector: string): Promise<boolean> {
  const box = await page.locator(selector).first().boundingBox();
  return box !== null && box.y >= 0 && box.y + box.height <= PHONE.viewport.height;
}

test("a late verdict does not move the grid", () =>
  visit(async (page) => {
    await paste(page, puzzle("kenken/course"));
    await press(page, "Clues");
    await drag(page, "r1c1 r1c2 r2c2");
    const before = await page.locator("#cells").boundingBox();
    await page.keyboard.type("17x");
    await stroke(page, [{ x: 3.5, y: 3.5 }], () => sees(page, "#notes", "17"));
    assert.deepEqual(await page.locator("#cells").boundingBox(), before);
    assert.ok(await isInSight(page, "#status"));
  }, PHONE));

test("a hint and its drawing are on the screen together", () =>
  visit(async (page) => {
    for (const name of ["sudoku/course", "kinds/masyu"]) {
      await paste(page, puzzle(name));
      await press(page, "Hint");
      await page.waitForSelector("#advice .technique");
      assert.deepEqual([await isInSight(page, "#paper"), await isInSight(page, "#advice")], [true, true]);
      const [paper, advice] = [await page.locator("#paper").boundingBox(), await page.locator("#advice").boundingBox()];
      assert.ok(paper && advice && paper.y + paper.height <= advice.y);
    }
  }, PHONE));

test("a slip in a cage's shape is shown on the grid", () =>
  visit(async (page) => {
    await paste(page, "kenken 3\n3+ r1c1 r1c2\n3 r1c3\n5+ r2c1 r2c2\n1 r2c3\n6x r3c1 r3c2\n");
    await press(page, "Clues");
    await page.waitForSelector("#tints .wrong, #tints .look, #tints .slip");
    assert.doesNotMatch(await page.innerText("#notes"), /\blines? \d/i);
  }, PHONE));

test("a smeared tap on a Sudoku makes no cage", () =>
  visit(async (page) => {
    await startBlank(page, "sudoku", 9);
    await stroke(page, [
      { x: 0.85, y: 0.5 },
      { x: 1.15, y: 0.5 },
    ]);
    await page.locator("#keys button", { hasText: "5" }).tap();
    await page.waitForSelector('[aria-label="Row 1 column 1, given 5"]');
    assert.equal(await labelOf(page, "r1c2"), "Row 1 column 2");
  }, PHONE));

test("the paste box opens empty, and a paste that fails leaves the game", () =>
  visit(async (page) => {
    await paste(page, puzzle("kenken/course"));
    await cell(page, "r1c1").tap();
    await page.keyboard.press("2");
    await press(page, "Enter your own");
    assert.equal(await page.inputValue("#pasted"), "");
    await page.fill("#pasted", "See you at eight");
    await press(page, "Open");
    await page.waitForSelector("#own-failure .error");
    await press(page, "Close");
    await hasValues(page, "2");
  }, PHONE));

test("a refusal stays in sight while the page is scrolled", () =>
  visit(async (page) => {
    await paste(page, "sudoku 9\n");
    await press(page, "Clues");
    await page.evaluate(() => scrollTo(0, 260));
    await page.locator("#keys button", { hasText: "5" }).tap();
    await page.tap("#add");
    await sees(page, "#status", "Choose some cells first");
    const isOnTop = (status: Element) => {
      const { x, y, width, height } = status.getBoundingClientRect();
      return status.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    };
    assert.ok(await page.locator("#status").evaluate(isOnTop));
  }, PHONE));

test("two fingers on the grid zoom, and enter nothing", () =>
  visit(async (page) => {
    await paste(page, puzzle("kinds/nonogram"));
    const touch = await page.context().newCDPSession(page);
    const fingers = (apart: number) => [-1, 1].map((side, id) => ({ id, x: 200 + side * apart, y: 380 }));
    await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(20) });
    for (let apart = 30; apart <= 100; apart += 10)
      await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(apart) });
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await page.waitForFunction(() => (visualViewport?.scale ?? 1) > 1.5);
    await hasValues(page, "");
  }, PHONE));

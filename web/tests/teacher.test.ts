import assert from "node:assert/strict";
import { after, test } from "node:test";

import { close, downloaded, press, puzzle, sees, visit } from "./browser";
import { native } from "./native";

after(close);

test("a set has the kind, size and grade asked for, and makes a booklet", () =>
  visit(async (page) => {
    await press(page, "Booklet");
    await page.selectOption("#set-size", "5");
    await page.selectOption("#set-grade", "medium");
    await page.fill("#set-count", "4");
    await press(page, "Generate");
    await sees(page, "#set-status", "4 puzzles are ready");
    const graded = native("grade", await downloaded(page, "Download as text"));
    assert.deepEqual(
      graded.map(({ size, grade }) => [size, grade]),
      Array(4).fill([5, "medium"]),
    );
    const pages = async () => Number(/\/Count (\d+)/.exec(await downloaded(page, "Download the PDF"))?.[1]);
    const withAnswers = await pages();
    await page.uncheck("#set-answers");
    assert.equal(await pages(), withAnswers - 1);
    await page.fill("#set-title", "数学");
    await press(page, "Download the PDF");
    await sees(page, "#notices", "A PDF cannot show");
    await page.reload();
    await press(page, "Booklet");
    await press(page, "Play no. 3");
    await sees(page, "#which", "3 of 4");
    await sees(page, "#verdict", "One solution");
  }));

test("a long set shows its progress, and can be cancelled", () =>
  visit(async (page) => {
    await press(page, "Booklet");
    await page.selectOption("#set-kind", "killer");
    await page.selectOption("#set-grade", "expert");
    await page.fill("#set-count", "300");
    await press(page, "Generate");
    await sees(page, "#busy", /\d+ of 300/);
    await press(page, "Cancel");
    await sees(page, "#set-making", "Cancelled");
    assert.equal(await page.locator("#set-pdf").isVisible(), false);
  }));

test("any kind makes a set, which outlasts a failure and is checked again after an edit", () =>
  visit(async (page) => {
    await press(page, "Booklet");
    await page.selectOption("#set-size", "3");
    assert.ok(!(await page.locator("#set-grade option").allTextContents()).includes("Expert"));
    await page.selectOption("#set-kind", "slitherlink");
    await page.selectOption("#set-size", "5");
    await page.fill("#set-count", "2");
    await press(page, "Generate");
    await sees(page, "#set-status", "2 puzzles are ready, each with one solution");
    await page.setInputFiles("#set-open", {
      name: "a.txt",
      mimeType: "text/plain",
      buffer: Buffer.from("hello there"),
    });
    await sees(page, "#set-making", "The last set is still here");
    assert.match(await page.locator("#set-choice :checked").innerText(), /Slitherlink 5×5/);
    await press(page, "Play no. 1");
    await press(page, "Set");
    await page.focus(".cm-content");
    await page.keyboard.press("Control+End");
    await page.keyboard.type("\nlatin 3");
    await press(page, "Booklet");
    await sees(page, "#set-status", "3 puzzles are ready. No. 3: no solution, or several.");
    assert.match(await page.locator("#set-choice :checked").innerText(), /^A set of 3/);
  }));

test("a file makes a booklet", () =>
  visit(async (page) => {
    await press(page, "Booklet");
    const buffer = Buffer.from(`${puzzle("kinds/masyu")}\n${puzzle("kenken/hard-6")}`);
    await page.setInputFiles("#set-open", { name: "mine.puzzle", mimeType: "text/plain", buffer });
    await sees(page, "#set-status", "2 puzzles are ready, each with one solution");
    assert.match(await downloaded(page, "Download the PDF"), /^%PDF-/);
  }));

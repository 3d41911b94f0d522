// Sharing a puzzle that came from another program's link.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import type { Page } from "playwright-core";

import { cell, close, downloaded, paste, press, puzzle, sees, visit } from "./browser";

after(close);

/** A 4x4 Sudoku that stores its solution, with a line that is only drawn. */
const PAYLOAD =
  "N4IgzglgXgpiBcAWANCALhNAbO8QBEAnAQwHcA7EVAc0IgBMEBtJ4AX2VADdisBXXACYaELjErw0hAR268BCAMwixEqTM4ge%2FXChDVR4hOphsAuslZb5uZfsNrppzrOs6EARhVHJT19oV4YXtVYz8LKwChb0cNOXd4LxCfE1l%2FGyUYsJkI%2BMC9A1DfOLdAu0KUv00ohGCK2Od2MwtwAHt%2BDFaJJi9hZRR%2B5F7kYS8B5HHRlqwIclwrGbmwZiYQACUPAGEPKnXBTcEQZtRWvmxZmE2EEABiADE7gAZnx93SBjQACwRHgDpFcxsIA%3D";
const AT_FPUZZLES = `https://f-puzzles.com/?load=${PAYLOAD}`;
const AT_SUDOKUPAD = `https://sudokupad.app/fpuz${PAYLOAD}`;

async function linkTo(page: Page, name: string, label = `A link to ${name}`): Promise<string> {
  await press(page, name);
  await sees(page, "#shared", label);
  return page.inputValue("#address");
}

test("an opened link is shared whole wherever its format goes", () =>
  visit(async (page) => {
    const wrapped = `Try this one: ${AT_FPUZZLES.slice(0, 120)}\n${AT_FPUZZLES.slice(120)}\n`;
    for (const text of [AT_FPUZZLES, AT_SUDOKUPAD, wrapped]) {
      await paste(page, text);
      await press(page, "Share");
      await sees(page, "#origin", /The PDF and the SVG have only what gridwit read.*drawn line/);
      assert.equal(await linkTo(page, "SudokuPad"), AT_SUDOKUPAD);
      assert.equal(await linkTo(page, "f-puzzles"), AT_FPUZZLES);
      assert.equal(await linkTo(page, "The original link", "opened from"), text === wrapped ? AT_FPUZZLES : text);
      assert.equal(await downloaded(page, "Puzzle file"), text);
      await press(page, "Close");
    }
  }));

test("a link that has to be made anew says what it lacks, and a puzzle of our own lacks nothing", () =>
  visit(async (page) => {
    await paste(page, decodeURIComponent(PAYLOAD));
    await press(page, "Share");
    await press(page, "SudokuPad");
    await sees(page, "#shared .note", /This link has only what gridwit read.*drawn line/);
    await press(page, "Close");
    await paste(page, `sudoku 4\nsource "${AT_FPUZZLES}"\n`);
    await press(page, "Share");
    assert.notEqual(await linkTo(page, "SudokuPad"), AT_SUDOKUPAD);
    assert.equal(await page.locator("#share .note").count(), 0);
  }));

test("a link becomes its text at once, with what was not read marked, and a clue joins it", () =>
  visit(async (page) => {
    await paste(page, AT_FPUZZLES);
    await press(page, "Set");
    await press(page, "Redundant clues");
    await page.waitForSelector("#tints .spare");
    await press(page, "Clues");
    await cell(page, "r1c1").click();
    await page.keyboard.press("1");
    await page.waitForSelector('[aria-label^="Row 1 column 1, given 1"]');
    await press(page, "Share");
    assert.equal(await linkTo(page, "The original link", "opened from"), AT_FPUZZLES);
    await press(page, "Close");
    await paste(page, puzzle("commands/convert-unread"));
    await sees(page, "#verdict", "Not wholly read");
    await press(page, "Set");
    await sees(page, ".cm-line", /^unread/);
    await page.waitForSelector(".cm-lintRange");
    assert.doesNotMatch(await page.innerText("#notes"), /gridwit \w|--\w|convert/);
    await cell(page, "r1c2").click();
    await page.keyboard.press("2");
    await page.waitForSelector('[aria-label^="Row 1 column 2, given 2"]');
    await sees(page, ".cm-line", /^unread/);
  }));

test("a loop puzzle goes to puzz.link, and comes back as text", () =>
  visit(async (page) => {
    await paste(page, puzzle("kinds/masyu"));
    await press(page, "Share");
    const address = await linkTo(page, "puzz.link");
    assert.match(address, /^https:\/\/puzz\.link\/p\?mas/);
    await press(page, "Close");
    await paste(page, address);
    await sees(page, "#verdict", "One solution");
    await press(page, "Set");
    await sees(page, ".cm-content", "use masyu");
  }));

// The ways in which work could be lost.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import type { Page } from "playwright-core";

import {
  HOME,
  cell,
  close,
  downloaded,
  drag,
  hasValues,
  paste,
  press,
  puzzle,
  sees,
  startBlank,
  values,
  visit,
} from "./browser";

after(close);

async function write(page: Page, name: string, keys: string) {
  await cell(page, name).click();
  await page.keyboard.type(keys);
}

async function startGame(page: Page) {
  await paste(page, puzzle("kenken/course"));
  await write(page, "r1c1", "3");
}

async function secondTab(page: Page): Promise<Page> {
  const other = await page.context().newPage();
  await other.goto(HOME);
  await other.waitForSelector("#verdict:not(.stale)");
  return other;
}

function hasClue(page: Page, name: string, clue: string) {
  return cell(page, name)
    .and(page.locator(`[aria-label*="in ${clue} of"]`))
    .waitFor();
}

test("the solution is only shown, and every way back finds the player's answers", () =>
  visit(async (page) => {
    await startGame(page);
    const ways = [
      () => press(page, "Back to my answers"),
      () => page.keyboard.press("Control+z"),
      () => press(page, "Erase"),
      () => page.reload(),
    ];
    for (const goBack of ways) {
      await press(page, "Solution");
      await hasValues(page, "2413123431424321");
      await goBack();
      await hasValues(page, "3");
    }
  }));

test("cleared answers come back by Undo after a reload, and from the gallery in a later visit", () =>
  visit(async (page) => {
    await startGame(page);
    await press(page, "Clear my answers");
    await page.reload();
    await hasValues(page, "");
    await press(page, "Undo");
    await hasValues(page, "3");
    await press(page, "Redo");
    await hasValues(page, "");
    const later = await secondTab(page);
    await press(later, "Gallery");
    await press(later, "KenKen 4×4, before clearing");
    await hasValues(later, "3");
  }));

test("a deleted text comes back by Undo after a reload", () =>
  visit(async (page) => {
    await paste(page, puzzle("kenken/course"));
    await press(page, "Set");
    await page.focus(".cm-content");
    await page.keyboard.press("Control+a");
    await page.keyboard.type("x");
    await page.reload();
    await press(page, "Undo");
    await sees(page, "#verdict", "One solution");
  }));

test("Undo and Redo take back only what their own tab did", () =>
  visit(async (page) => {
    await startGame(page);
    const other = await secondTab(page);
    await write(other, "r1c2", "4");
    await hasValues(page, "34");
    await press(page, "Undo");
    await hasValues(other, "4");
    await write(other, "r1c3", "1");
    await hasValues(page, "41");
    await press(page, "Redo");
    await hasValues(other, "341");
    await paste(page, "sudoku 4\n");
    await write(other, "r1c4", "2");
    await press(page, "Undo");
    await sees(page, "#title", "KenKen");
    await other.reload();
    await hasValues(other, "3412");
  }));

test("Undo leaves a text that another tab has changed since", () =>
  visit(async (page) => {
    await startBlank(page, "kenken", 4);
    await write(page, "r1c1", "1\n");
    await hasClue(page, "r1c1", "1");
    const other = await secondTab(page);
    await write(other, "r2c2", "2\n");
    await hasClue(page, "r2c2", "2");
    await press(page, "Undo");
    await sees(page, "#notices", "another tab has changed the text");
    await other.reload();
    await hasClue(other, "r2c2", "2");
  }));

test("a tab that slept through another's changes does not write over them", () =>
  visit(async (page) => {
    await page.addInitScript(`addEventListener("storage", (event) => event.stopImmediatePropagation())`);
    await page.reload();
    await startGame(page);
    const other = await secondTab(page);
    await write(other, "r1c2", "4");
    await write(page, "r1c3", "1");
    await write(other, "r1c4", "2");
    await press(page, "Clues");
    await press(page, "Play");
    await page.reload();
    await page.waitForSelector("[aria-label*=holds]");
    assert.equal([...(await values(page))].sort().join(""), "1234");
  }));

test("Ctrl-Z changes nothing that is out of sight", () =>
  visit(async (page) => {
    await startGame(page);
    await press(page, "Booklet");
    await page.keyboard.press("Control+z");
    await press(page, "Play");
    await hasValues(page, "3");
    await press(page, "Clues");
    await page.keyboard.press("Control+z");
    await page.waitForSelector("#mode-play[aria-pressed=true]");
    await hasValues(page, "");
  }));

test("a clue that is typed last is entered, however its grid is left", () =>
  visit(async (page) => {
    await paste(page, "kenken 4\n\nkenken 3\n");
    const ways = [
      () => press(page, "Play"),
      () => press(page, "Share").then(() => press(page, "Close")),
      () => press(page, "Next puzzle").then(() => press(page, "Previous puzzle")),
      () => page.reload(),
      async () => {
        await paste(page, "sudoku 4\n");
        await page.waitForSelector("#verdict:not(.stale)");
        await press(page, "Undo");
      },
    ];
    for (const [index, leave] of ways.entries()) {
      const name = `r${1 + Math.floor(index / 4)}c${1 + (index % 4)}`;
      await press(page, "Clues");
      await write(page, name, "2");
      await leave();
      await hasClue(page, name, "2");
    }
    await press(page, "Next puzzle");
    await sees(page, "#title", "KenKen 3×3");
    assert.equal(await page.locator('[aria-label*="in 2 of"]').count(), 0);
  }));

test("a half-typed clue that cannot be entered is mentioned where the user has gone", () =>
  visit(async (page) => {
    await startBlank(page, "kenken", 4);
    await drag(page, "r1c1 r1c2");
    await page.keyboard.type("12");
    await press(page, "Play");
    await sees(page, "#notices", "“12” was not entered. Add the operator");
  }));

test("a file is opened only if its encoding is certain", () =>
  visit(async (page) => {
    const text = (title: string) => `latin 2\ntitle "${title}"\n`;
    const open = (buffer: Buffer) => page.setInputFiles("#own-file", { name: "a.txt", mimeType: "text/plain", buffer });
    await open(Buffer.from(`\ufeff${text("Судоку")}`, "utf16le").swap16());
    await sees(page, "#title", "Судоку");
    for (const [buffer, cause] of [
      [Buffer.from(text("café"), "latin1"), "not in UTF-8"],
      [Buffer.from(text("plain"), "utf16le"), "UTF-16 without a byte-order mark"],
      [Buffer.from(`\ufeff${text("\ud800")}`, "utf16le"), "damaged UTF-16"],
      [Buffer.from([0xff, 0xfe, 0, 0, 0x34, 0, 0, 0]), "UTF-32"],
    ] as const) {
      await open(buffer);
      await sees(page, "#notices", cause);
    }
    await press(page, "Set");
    const dataTransfer = await page.evaluateHandle(() => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array([0xd1, 0xf3, 0xe4])], "old.txt"));
      return transfer;
    });
    await page.dispatchEvent(".cm-content", "drop", { dataTransfer });
    await sees(page, "#notices", "not in UTF-8");
    await sees(page, ".cm-content", /^latin 2title "Судоку"$/);
  }));

test("Undo takes back a clue that is half typed, and not the one before it", () =>
  visit(async (page) => {
    await paste(page, "kenken 4\n1 r4c4\n");
    await press(page, "Clues");
    await cell(page, "r1c1").click();
    await page.keyboard.press("2");
    await cell(page, "r1c2").click();
    await page.keyboard.press("3");
    await page.keyboard.press("Control+z");
    await press(page, "Play");
    await press(page, "Share");
    const text = await downloaded(page, "Puzzle file");
    assert.ok(text.includes("2 r1c1") && !text.includes("r1c2"), text);
  }));

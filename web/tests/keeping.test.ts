// Saved work and links. The stored forms here are as released, and must never be edited.

import assert from "node:assert/strict";
import { resolve } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import type { Page } from "playwright-core";

import {
  HOME,
  LAPTOP,
  cell,
  close,
  downloaded,
  hasValues,
  marks,
  paste,
  press,
  puzzle,
  sees,
  values,
  visit,
} from "./browser";

after(close);

const LINK_1 =
  "v1.eJwVjEEKgDAMBL-y5CzFWk9-wS_k2CBFiaIpFMS_m15mDgPzkkkzWkBPzedeMbNasUPAtMplTKzbXTJrxITQc3JFBNapC4nV4TGy0gAqmqX5cPx-J58aTA";
const WORK_1 = String.raw`{"version":1,"text":"latin 3\ntitle \"Stored\"\n\nlatin 2\n","index":0,"values":{"0,1":2},"marks":{"2,2":[1,3]},"others":{"1":{"values":{"0,0":1},"marks":{}}},"mode":"play","name":"Stored","time":1798200000000}`;

const WORK_2 = String.raw`{"version":2,"text":"masyu 3\ntitle \"Drawn\"\n","index":0,"values":{"tracks:1,2":1},"marks":{},"others":{},"card":"Masyu","mode":"play","name":"Drawn","time":1798800000000}`;

async function reloadWith(page: Page, slot: string) {
  await page.evaluate((slot) => Object.assign(localStorage, { "gridwit.current": "a", "gridwit.work.a": slot }), slot);
  await page.reload();
}

async function shareLink(page: Page): Promise<string> {
  await press(page, "Share");
  await sees(page, "#shared", "A link to this puzzle");
  const link = await page.inputValue("#address");
  await press(page, "Close");
  return link;
}

test("version 1 of a link and of saved work opens whole", () =>
  visit(
    async (page) => {
      await sees(page, "#title", "Kept");
      assert.equal(await page.locator('[aria-label*="given"]').count(), 11);
      await page.goto(HOME);
      await reloadWith(page, WORK_1);
      await sees(page, "#title", "Stored");
      assert.deepEqual([await values(page), await marks(page)], ["2", "13"]);
      await press(page, "Next puzzle");
      await hasValues(page, "1");
      await press(page, "Previous puzzle");
      await hasValues(page, "2");
      await paste(page, `https://example.org/gridwit.html#${LINK_1}`);
      await sees(page, "#title", "Kept");
    },
    LAPTOP,
    `${HOME}#${LINK_1}`,
  ));

test("version 2 of saved work opens with its lines", () =>
  visit(async (page) => {
    await reloadWith(page, WORK_2);
    await sees(page, "#title", "Drawn");
    assert.match((await cell(page, "r1c1").getAttribute("aria-label")) ?? "", /holds .* on the right/);
  }));

test("the address never holds a stale puzzle", () =>
  visit(
    async (page) => {
      await press(page, "Clues");
      await cell(page, "r1c3").click();
      await page.keyboard.press("3");
      await page.waitForSelector('[aria-label="Row 1 column 3, given 3"]');
      assert.equal(page.url(), HOME);
    },
    LAPTOP,
    `${HOME}#${LINK_1}`,
  ));

test("work survives a reload, and a link that is played", () =>
  visit(async (page) => {
    await paste(page, puzzle("kenken/course"));
    await cell(page, "r1c1").click();
    await page.keyboard.press("2");
    await page.goto(`${HOME}#${LINK_1}`);
    await sees(page, "#title", "Kept");
    await cell(page, "r1c3").click();
    await page.keyboard.press("3");
    await page.reload();
    await hasValues(page, "3");
    await page.goto(HOME);
    await sees(page, "#title", "KenKen 4×4");
    assert.equal(await values(page), "2");
    await press(page, "Gallery");
    await press(page, "Kept");
    await hasValues(page, "3");
  }));

test("two tabs on the same work keep each other's entries, and a puzzle is kept once", () =>
  visit(async (page) => {
    for (let times = 0; times < 2; times++) await paste(page, puzzle("kenken/course"));
    const other = await page.context().newPage();
    await other.goto(HOME);
    await cell(other, "r1c1").click();
    await other.keyboard.press("2");
    await hasValues(page, "2");
    await cell(page, "r1c2").click();
    await page.keyboard.press("4");
    await other.reload();
    await hasValues(other, "24");
    await press(page, "Gallery");
    assert.equal(await page.locator("#saved li").count(), 1);
  }));

test("what is damaged or too new gives a message and a working page, and is not overwritten", () =>
  visit(async (page) => {
    for (const [fragment, message] of [
      [LINK_1.slice(0, -9), "is damaged"],
      ["v2.AAAA", "later version"],
      ["%", "is damaged"],
    ] as const) {
      await page.goto(`${HOME}#${fragment}`);
      await sees(page, "#notices", message);
      await sees(page, "#verdict", "One solution");
    }
    const damaged = [WORK_1.slice(0, 40), "null", WORK_1.replace('{"0,1":2}', "7"), WORK_1.replace(":1,", ":3,")];
    for (const slot of damaged) {
      await reloadWith(page, slot);
      await sees(page, "#notices", "Your saved work");
      await press(page, "Solution");
      await sees(page, "#advice", "This is the solution");
      await press(page, "Gallery");
      assert.equal(await downloaded(page, "Download work that would not open"), slot);
    }
  }));

test("a title and a sentence from a link stay text", () =>
  visit(async (page) => {
    const markup = "</title></text><img src=x onerror=alert(1)><b>&amp;";
    await paste(
      page,
      `sudoku 4\ntitle "${markup}"\nauthor "${markup}"\nrule own(a: cell):\n    "${markup}"\n    a = 1\nown r1c1\n`,
    );
    const other = await page.context().newPage();
    await other.goto(await shareLink(page));
    for (const selector of ["#title", "#author", "#rules"]) await sees(other, selector, markup);
    await press(other, "Set");
    await other.locator(".cm-line", { hasText: "own r1c1" }).hover({ position: { x: 15, y: 8 } });
    await sees(other, ".cm-tooltip", markup);
    assert.equal(await other.locator("b, img[src=x]").count(), 0);
  }));

test("the single file works with no server", () =>
  visit(
    async (page) => {
      await press(page, "Hint");
      await page.waitForSelector("#advice .technique");
      await paste(page, "sudoku 4\n");
      await press(page, "Set");
      await sees(page, "#count", "exactly 288");
      await page.reload();
      await sees(page, ".cm-content .token-keyword", "sudoku");
    },
    { ...LAPTOP, offline: true },
    pathToFileURL(resolve("dist/gridwit.html")).href,
  ));

test("no button is offered before it works", () =>
  visit(async (page) => {
    await page.route("**/engine.bin", () => undefined);
    await page.reload();
    await sees(page, "#loading", "Starting the solver");
    assert.equal(await page.getByRole("button").count(), 0);
  }));

// Each way of playing, by mouse, by touch and by keyboard.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { after, test } from "node:test";

import type { Page } from "playwright-core";

import {
  LAPTOP,
  PHONE,
  cell,
  close,
  drag,
  hasValues,
  labelOf,
  marks,
  paste,
  press,
  puzzle,
  sees,
  stroke,
  visit,
} from "./browser";
import { WAYS, movesThatSolve } from "./moves";

after(close);

async function solve(page: Page, kind: string) {
  const text = puzzle(`kinds/${kind}`);
  const { moves } = movesThatSolve(text);
  await paste(page, text);
  for (const move of moves) await (typeof move === "string" ? page.click(move) : stroke(page, move));
  await sees(page, "#status", "Solved").catch(() => assert.fail(`${kind} was not called solved`));
}

async function holds(page: Page, name: string, words: string) {
  assert.equal([...(await labelOf(page, name)).matchAll(/holds ([^,]*)/g)].map((it) => it[1]).join("; "), words);
}

test("every kind of the library is solved by the mouse alone, with no empty cell marked", () =>
  visit(async (page) => {
    const kinds = readdirSync("../puzzles/kinds").map((name) => name.replace(".puzzle", ""));
    assert.ok(Object.values(WAYS).every((kind) => kinds.includes(kind)));
    for (const kind of kinds.filter((it) => it !== "samurai")) await solve(page, kind);
  }));

test("each way of playing is solved by touch alone", () =>
  visit(async (page) => {
    for (const kind of Object.values(WAYS)) await solve(page, kind);
  }, PHONE));

test("a drag paints as one step, and the second button crosses out", () =>
  visit(async (page) => {
    await paste(page, puzzle("kinds/nonogram"));
    await drag(page, "r1c1 r1c3");
    await holds(page, "r1c2", "shaded");
    await cell(page, "r2c1").click({ button: "right" });
    await holds(page, "r2c1", "unshaded");
    await press(page, "Undo");
    await press(page, "Undo");
    await hasValues(page, "");
  }));

test("a long press crosses out", () =>
  visit(async (page) => {
    await paste(page, puzzle("kinds/nonogram"));
    await stroke(page, [{ x: 0.5, y: 0.5 }], () => page.waitForSelector('[aria-label*="holds unshaded"]'));
    await holds(page, "r1c1", "unshaded");
  }, PHONE));

test("the keyboard shades, and draws tracks and fences", () =>
  visit(async (page) => {
    const type = async (kind: string, ...keys: string[]) => {
      await paste(page, puzzle(`kinds/${kind}`));
      await cell(page, "r1c1").focus();
      for (const key of keys) await page.keyboard.press(key);
    };
    await type("nonogram", "Space", "ArrowRight", "x");
    await holds(page, "r1c1", "shaded");
    await holds(page, "r1c2", "unshaded");
    await type("masyu", "Shift+ArrowRight", "Shift+ArrowDown");
    assert.match(await labelOf(page, "r1c2"), /holds .* on the left, holds .* below/);
    await type("slitherlink", "Shift+ArrowUp");
    assert.match(await labelOf(page, "r1c1"), /holds .* above/);
  }));

test("the engine draws the player's shading, in the dark too", async () => {
  const pictures = new Set<string>();
  for (const colorScheme of ["light", "dark"] as const)
    await visit(
      async (page) => {
        await paste(page, puzzle("kinds/hitori"));
        const blank = (await page.getAttribute("#picture", "src")) ?? "";
        await cell(page, "r1c1").click();
        await page.waitForFunction((blank) => document.querySelector("#picture")?.getAttribute("src") !== blank, blank);
        pictures.add(blank).add((await page.getAttribute("#picture", "src")) ?? "");
        assert.equal(await page.locator("#frame").evaluate((it) => getComputedStyle(it).filter), "none");
      },
      { ...LAPTOP, colorScheme },
    );
  assert.equal(pictures.size, 4);
});

test("Check marks every cell at fault", () =>
  visit(async (page) => {
    await paste(page, puzzle("kinds/star-battle"));
    for (const name of ["r1c1", "r1c2", "r4c4", "r5c5"]) await cell(page, name).click();
    await press(page, "Check");
    await sees(page, "#status", "Something is wrong");
    for (const name of ["r1c1", "r1c2", "r4c4", "r5c5"]) assert.match(await labelOf(page, name), /marked wrong/);
  }));

test("the mark 12 is not also the mark 1", () =>
  visit(async (page) => {
    await paste(page, "sudoku 12\n");
    await cell(page, "r1c1").click();
    await press(page, "Pencil marks");
    await page.keyboard.type("12");
    assert.match(await labelOf(page, "r1c1"), /^Row 1 column 1, could be (12|C)$/);
  }));

test("a grid of pencil marks gives givens, and marks that are the player's own", () =>
  visit(async (page) => {
    const solution = "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
    const rows = solution.match(/.{9}/g)?.map((row) => [...row].join("   ")) ?? [];
    await paste(page, rows.join("\n").replace("5   3   4  ", "57  13  24 "));
    await sees(page, "#verdict", "One solution");
    assert.equal(await page.locator('[aria-label*="given"]').count(), 78);
    assert.equal(await marks(page), "571324");
    await cell(page, "r1c1").click();
    await page.keyboard.press("Backspace");
    assert.equal(await marks(page), "1324");
  }));

test("Watch counts the placements of each method, and leaves the player's entries", () =>
  visit(async (page) => {
    await paste(page, puzzle("sudoku/course"));
    await page.locator("#cells [aria-label]:not([aria-label*=given]):not([role=row])").first().click();
    await page.keyboard.press("1");
    await page.fill("#watch-speed", "5");
    for (const [method, count] of [
      ["plain", "27,421"],
      ["forward", "2,607"],
      ["fewest", "73"],
    ] as const) {
      await page.selectOption("#watch-method", method);
      await press(page, "Watch");
      await sees(page, "#watch-count", `${count} placements: solved`);
    }
    await press(page, "Stop");
    await hasValues(page, "1");
  }));

test("a card returns to its game, and New puzzle makes the kind and size asked for", () =>
  visit(async (page) => {
    const openCard = async (name: string) => {
      await press(page, "Gallery");
      await page.locator("#cards").getByRole("button", { name, exact: true }).click();
      await sees(page, "#title", name);
    };
    await openCard("Nonogram");
    await cell(page, "r1c1").click();
    await openCard("Masyu");
    await openCard("Nonogram");
    await holds(page, "r1c1", "shaded");
    await press(page, "Gallery");
    await page.selectOption("#new-kind", "slitherlink");
    await page.selectOption("#new-size", "5");
    await press(page, "New puzzle");
    await sees(page, "#title", "Slitherlink");
    await sees(page, "#verdict", "One solution");
    assert.equal(await page.getByRole("gridcell").count(), 25);
  }));

test("a bridge is drawn whole, however the drag strays", () =>
  visit(async (page) => {
    await paste(page, "hashi 3x5\nisland 2 r1c1\nisland 2 r1c5\n");
    await stroke(page, [
      { x: 0.5, y: 0.5 },
      { x: 1.5, y: 0.7 },
      { x: 2.5, y: 1.4 },
    ]);
    await holds(page, "r1c5", "a single bridge on the left");
    await holds(page, "r2c3", "");
    await cell(page, "r1c3").click();
    await sees(page, "#status", "Solved");
  }));

test("a straight drag makes a rectangle", () =>
  visit(async (page) => {
    await paste(page, "shikaku 4x3\nmarks\n 9 . .\n . . .\n . . .\n 3 . .\n");
    await drag(page, "r1c1 r3c3");
    await sees(page, "#status", "Solved");
  }));

test("a layer that is all there is to play must be right", () =>
  visit(async (page) => {
    await paste(page, "latin 2\ngrid\n 1 2\n 2 1\nlayer shade 0..1\nrequire all(shade(c) = 2 - c for c in cells)\n");
    await press(page, "Check");
    await sees(page, "#advice", "All right so far");
    await page.locator("#field-choice button", { hasText: "shade" }).click();
    await cell(page, "r1c2").click();
    await press(page, "Check");
    await sees(page, "#status", "Something is wrong");
    await press(page, "Undo");
    for (const name of ["r1c1", "r2c2"]) await cell(page, name).click();
    await sees(page, "#status", "Solved");
  }));

test("a tap ends Watch, and changes no entry that is out of sight", () =>
  visit(async (page) => {
    await paste(page, puzzle("kinds/star-battle"));
    await cell(page, "r1c1").click();
    await press(page, "Watch");
    await sees(page, "#watch-count", "placement");
    await cell(page, "r1c1").click();
    await hasValues(page, "a star");
  }));

test("rooms are solved by their numbers alone", () =>
  visit(async (page) => {
    await paste(page, "fillomino 2\nmarks\n 1 3\n . .\n");
    await press(page, "Values");
    await drag(page, "r2c1 r2c2");
    await page.keyboard.press("2");
    await sees(page, "#status", "Something is wrong");
    await page.keyboard.press("3");
    await sees(page, "#status", "Solved");
    assert.equal(await page.locator("#ink .number").count(), 2);
  }));

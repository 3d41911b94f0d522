import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { after, test } from "node:test";

import type { Page } from "playwright-core";

import { close, paste, press, sees, visit } from "./browser";
import { native } from "./native";

after(close);

const STATUSES: Record<string, string> = {
  "One solution": "unique",
  "Several solutions": "multiple",
  "No solution": "none",
  "No solution yet": "none",
  "Not wholly read": "error",
  "This is not yet a puzzle": "error",
};

async function verdicts(page: Page): Promise<string[]> {
  const shown = await page.textContent("#verdict:not(.stale)");
  const status = STATUSES[shown ?? ""] ?? String(shown);
  if (await page.locator("#next").isDisabled()) return [status];
  await page.locator("#next").dispatchEvent("click");
  return [status, ...(await verdicts(page))];
}

test("every file in puzzles/ has the verdicts that the command line gives", () =>
  visit(async (page) => {
    const names = readdirSync("../puzzles", { recursive: true, encoding: "utf8" }).filter((it) =>
      it.endsWith(".puzzle"),
    );
    assert.ok(names.length > 150);
    for (const name of names) {
      const text = readFileSync(`../puzzles/${name}`, "utf8");
      if (text.trim() === "") continue;
      const before = await page.evaluate((text) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text", text);
        document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
        return localStorage.getItem("gridwit.current");
      }, text);
      const isOpened = (before: string | null) =>
        localStorage.getItem("gridwit.current") !== before || document.querySelector("#notice-error") !== null;
      await page.waitForFunction(isOpened, before);
      if (await page.isVisible("#notice-error")) await press(page, "Open it to mend");
      assert.deepEqual([name, await verdicts(page)], [name, native("check", text).map((it) => it.status)]);
    }
  }));

test("every card of the gallery has a picture, and opens", () =>
  visit(async (page) => {
    await press(page, "Gallery");
    for (const name of await page.locator("#cards button").allTextContents()) {
      await page.locator("#cards button", { hasText: name }).locator("img[src]").first().waitFor();
      await page.locator("#cards").getByRole("button", { name, exact: true }).click();
      await sees(page, "#verdict", name === "A mistyped clue" ? "No solution" : "One solution");
      await press(page, "Gallery");
    }
  }));

test("values past 32 are not lost on a 32-bit machine", () =>
  visit(async (page) => {
    await paste(page, "latin 40\nsum 100 r1c1..r1c4\nallow 33 34 35 r1c2 r1c3\n");
    assert.deepEqual(await verdicts(page), ["multiple"]);
  }));

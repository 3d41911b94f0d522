// Chromium, and the things that a user does in it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { type BrowserContextOptions, type Page, chromium } from "playwright-core";

import type { Point } from "../src/places";
import { HOME, server } from "./site";

export { HOME, puzzle } from "./site";

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
export const LAPTOP = { viewport: { width: 1280, height: 800 } };

const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 30_000);
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });

export async function close(): Promise<void> {
  await browser.close();
  server.close();
}

/** A first visit. It fails if the page throws, or asks for anything from elsewhere. */
export async function visit(act: (page: Page) => Promise<void>, options: BrowserContextOptions = LAPTOP, url = HOME) {
  const context = await browser.newContext(options);
  const faults: string[] = [];
  context.on("weberror", (fault) => faults.push(String(fault.error())));
  context.on("request", (request) => {
    if (!/^(blob:|data:|file:|http:\/\/127\.0\.0\.1:)/.test(request.url())) faults.push(request.url());
  });
  try {
    context.setDefaultTimeout(PATIENCE_MS);
    const page = await context.newPage();
    await page.goto(url);
    await page.waitForSelector("#verdict:not(.stale)");
    await act(page);
    assert.deepEqual(faults, []);
  } finally {
    await context.close();
  }
}

export function press(page: Page, name: string | RegExp): Promise<void> {
  return page.getByRole("button", { name, exact: true }).click();
}

/** Waits until an element in sight has the text. */
export async function sees(page: Page, selector: string, text: string | RegExp): Promise<void> {
  try {
    await page.locator(selector, { hasText: text }).first().waitFor();
  } catch {
    assert.fail(`${selector} has ${JSON.stringify(await page.locator(selector).allTextContents())}, not ${text}`);
  }
}

export async function paste(page: Page, text: string): Promise<void> {
  await press(page, "Enter your own");
  await page.fill("#pasted", text);
  await press(page, "Open");
  await page.waitForSelector("#own:not([open]), #own-failure button", { state: "attached" });
  if (await page.isVisible("#own")) await press(page, "Open it to mend");
  await page.waitForSelector("#paper:not(.stale), #paper.outdated", { state: "attached" });
}

export async function startBlank(page: Page, kind: string, size: number) {
  await press(page, "Enter your own");
  await page.selectOption("#own-kind", kind);
  await page.selectOption("#own-size", String(size));
  await press(page, "Start a blank grid");
  await page.waitForSelector("[role=gridcell]:focus");
}

/** A cell such as `r1c2`. */
export function cell(page: Page, name: string) {
  const [row, column] = name.slice(1).split("c");
  return page.locator(`#cells > :nth-child(${row}) > :nth-child(${column})`);
}

export async function labelOf(page: Page, name: string): Promise<string> {
  return (await cell(page, name).getAttribute("aria-label")) ?? "";
}

/** With a finger on a phone, and otherwise with the mouse. The points are in cells from the grid's corner. */
export async function stroke(page: Page, path: Point[], beforeLifting?: () => Promise<unknown>): Promise<void> {
  const {
    x: left,
    y: top,
    width,
    height,
  } = await page
    .locator("#cells > * > *")
    .first()
    .evaluate((corner) => {
      corner.closest("#paper")?.scrollIntoView({ block: "nearest" });
      return corner.getBoundingClientRect().toJSON() as DOMRect;
    });
  const points = path.map(({ x, y }) => ({ x: left + x * width, y: top + y * height }));
  const isTouched = page.viewportSize()?.width === PHONE.viewport.width;
  const touch = isTouched && (await page.context().newCDPSession(page));
  for (const [index, point] of points.entries()) {
    if (touch)
      await touch.send("Input.dispatchTouchEvent", { type: index ? "touchMove" : "touchStart", touchPoints: [point] });
    else await page.mouse.move(point.x, point.y).then(() => (index ? undefined : page.mouse.down()));
  }
  await beforeLifting?.();
  await (touch ? touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] }) : page.mouse.up());
}

/** Through the middles of cells such as `r1c1 r1c2`. */
export function drag(page: Page, cells: string): Promise<void> {
  const places = cells.split(" ").map((name) => name.slice(1).split("c").map(Number));
  return stroke(
    page,
    places.map(([row = 0, column = 0]) => ({ x: column - 0.5, y: row - 0.5 })),
  );
}

export async function downloaded(page: Page, name: string): Promise<string> {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  return readFileSync(await file.path(), "utf8");
}

/** The player's values, in reading order. */
export async function values(page: Page): Promise<string> {
  const labels = await page.locator("[role=gridcell]").evaluateAll((cells) => cells.map((it) => it.ariaLabel));
  return labels.map((label) => /holds ([^,]*)/.exec(label ?? "")?.[1]).join("");
}

export async function hasValues(page: Page, wanted: string): Promise<void> {
  await page.waitForSelector("#paper:not(.stale)");
  for (let tries = 0; tries < PATIENCE_MS / 50 && (await values(page)) !== wanted; tries++)
    await page.waitForTimeout(50);
  assert.equal(await values(page), wanted);
}

export async function marks(page: Page): Promise<string> {
  return (await page.locator("#ink .mark").allTextContents()).join("");
}

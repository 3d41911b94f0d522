// The main ways through the page in Firefox and WebKit, which only WebDriver can drive as Debian builds them.

import { spawn } from "node:child_process";
import { createServer } from "node:net";
import type { AddressInfo } from "node:net";
import { after, test } from "node:test";

import { Builder, By, Origin, type WebDriver, until } from "selenium-webdriver";

import { WAYS, movesThatSolve } from "./moves";
import { HOME, puzzle, server } from "./site";

after(() => server.close());

const PATIENCE_MS = 60_000;
const BROWSERS = {
  Firefox: {
    command: [process.env.GECKODRIVER ?? "geckodriver"],
    capabilities: { browserName: "firefox", "moz:firefoxOptions": { args: ["-headless"] } },
  },
  WebKit: {
    command: ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1400x1200x24", "WebKitWebDriver"],
    capabilities: { browserName: "MiniBrowser" },
  },
};

async function freePort(): Promise<number> {
  const probe = createServer();
  await new Promise<void>((resolve) => probe.listen(0, "127.0.0.1", resolve));
  const { port } = probe.address() as AddressInfo;
  await new Promise((resolve) => probe.close(resolve));
  return port;
}

async function connect(port: number, capabilities: object): Promise<WebDriver> {
  const address = `http://127.0.0.1:${port}`;
  for (let tries = 0; tries < 300 && !(await fetch(`${address}/status`).catch(() => false)); tries++)
    await new Promise((resolve) => setTimeout(resolve, 100));
  return new Builder().usingServer(address).withCapabilities(capabilities).build();
}

async function tour(driver: WebDriver): Promise<void> {
  const find = (selector: string) => driver.wait(until.elementLocated(By.css(selector)), PATIENCE_MS, selector);
  const click = async (selector: string) => (await find(selector)).click();
  const sees = async (selector: string, text: string) =>
    driver.wait(until.elementTextContains(await find(selector), text), PATIENCE_MS, `${selector} lacks ${text}`);
  const paste = async (text: string) => {
    await click("#open-own");
    await driver.executeScript("document.getElementById('pasted').value = arguments[0]", text);
    await click("#own-read");
    await find("#own:not([open])");
    await find("#verdict:not(.stale)");
    await driver.executeScript("scrollTo(0, 0)");
  };

  await driver.manage().window().setRect({ width: 1280, height: 1100 });
  await driver.get(HOME);
  await find("#verdict.unique");
  await click("#hint");
  await find("#advice .technique");
  for (const kind of Object.values(WAYS)) {
    const text = puzzle(`kinds/${kind}`);
    const { rows, columns, moves } = movesThatSolve(text);
    await paste(text);
    const box = await (await find("#cells")).getRect();
    for (const move of moves) {
      if (typeof move === "string") {
        await click(move);
        continue;
      }
      const actions = driver.actions({ async: true });
      move.forEach(({ x, y }, index) => {
        const place = {
          x: Math.round(box.x + (x * box.width) / columns),
          y: Math.round(box.y + (y * box.height) / rows),
        };
        actions.move({ ...place, origin: Origin.VIEWPORT, duration: 0 });
        if (index === 0) actions.press();
      });
      await actions.release().perform();
    }
    await sees("#status", "Solved");
  }
  await driver.navigate().refresh();
  await sees("#status", "Solved");
  await paste("sudoku 4\n");
  await click("#mode-set");
  await sees("#count", "exactly 288");
  await click("#complete");
  await sees("#verdict", "One solution");
  await click("#open-share");
  await sees("#shared", "A link to this puzzle");
}

for (const [name, { command, capabilities }] of Object.entries(BROWSERS))
  test(`${name} hints, plays each way to the end, keeps the game, and sets a puzzle`, async () => {
    const [[program = "", ...options], port] = [command, await freePort()];
    const service = spawn(program, [...options, `--port=${port}`], { stdio: "ignore", detached: true });
    try {
      const driver = await connect(port, capabilities);
      await tour(driver).finally(() => driver.quit());
    } finally {
      if (service.pid) process.kill(-service.pid);
    }
  });

// dist/ on a server of the tests' own, and the puzzles to try on it.

import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

const TYPES: Record<string, string> = { "/index.html": "text/html", "/app.js": "text/javascript", "/engine.bin": "" };

export const server = createServer(({ url = "" }, response) => {
  if (url in TYPES) response.writeHead(200, { "content-type": TYPES[url] }).end(readFileSync(`dist${url}`));
  else response.writeHead(404).end();
});
await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
export const HOME = `http://127.0.0.1:${(server.address() as AddressInfo).port}/index.html`;

export function puzzle(name: string): string {
  return readFileSync(`../puzzles/${name}.puzzle`, "utf8");
}

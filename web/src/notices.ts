// Messages, and the progress of long work.

import { button, byId, make, sentence } from "./dom";
import { Cancelled, type Lane } from "./engine";

const BUSY_AFTER_MS = 300;

/** It stays until it is dismissed or withdrawn, or another of its topic comes. */
export function tell(topic: string, text: string, ...actions: HTMLElement[]): void {
  withdraw(topic);
  const dismiss = button("×", () => withdraw(topic), "quiet");
  dismiss.ariaLabel = "Dismiss";
  const notice = make("div", "notice", sentence("", text), ...actions, dismiss);
  byId("notices").append(Object.assign(notice, { id: `notice-${topic}` }));
}

export function withdraw(topic: string): void {
  document.getElementById(`notice-${topic}`)?.remove();
}

/** A few words in the line under the grid, which is always there, so that they move nothing. */
export function say(text: string, tone: "" | "good" | "bad" = "", ...actions: HTMLElement[]): void {
  byId("status").replaceChildren(...(text ? [sentence(tone, text), ...actions] : []));
}

export function report(error: unknown): void {
  if (!(error instanceof Cancelled)) tell("error", error instanceof Error ? error.message : String(error));
}

/** Has a click do something that may fail. */
export function onClick(id: string, act: () => Promise<unknown> | void): void {
  byId(id).onclick = () => {
    withdraw("error");
    void act()?.catch(report);
  };
}

/** If `work` takes a while, shows how it is going, with a way to cancel it. */
export async function watched<Result>(lane: Lane, label: string, work: Promise<Result>): Promise<Result> {
  const [start, status] = [performance.now(), make("span", "")];
  const row = make(
    "div",
    "busy",
    make("progress", ""),
    status,
    button("Cancel", () => lane.cancel(true)),
  );
  let progress = "";
  lane.onProgress = (text) => (progress = `: ${text}`);
  lane.onWarning = (text) => tell("error", text);
  const timer = setInterval(() => {
    status.textContent = `${label}${progress} (${((performance.now() - start) / 1000).toFixed(0)} s)`;
    if (!row.isConnected) byId("busy").append(row);
  }, BUSY_AFTER_MS);
  try {
    return await work;
  } finally {
    clearInterval(timer);
    row.remove();
  }
}

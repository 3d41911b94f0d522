// Watch: a textbook's backtracking search, played on the grid.

import type { App } from "./app";
import type { SearchMethod, Still } from "./calls";
import { byId, valueOf } from "./dom";
import { Lane } from "./engine";
import { onClick, report } from "./notices";

const FRAME_MS = 40;
const ENDINGS = { searching: "", solved: ": solved", exhausted: ": there is no solution" };

export function setUpWatching(app: App): void {
  const lane = new Lane(app.module);
  const [toggle, count] = [byId("watch-go"), byId("watch-count")];
  let state: "idle" | "running" | "paused" | "over" = "idle";
  /** Each start, pause and stop ends the loop before it. */
  let run = 0;

  function enter(next: typeof state): void {
    [state, run, app.isWatched] = [next, run + 1, next !== "idle"];
    toggle.textContent = { idle: "Watch", running: "Pause", paused: "Go on", over: "Watch again" }[state];
    byId("watch-stop").hidden = state === "idle";
  }

  function show({ entries, placements, stage, place, isDeadEnd }: Still): void {
    app.showEntries(entries);
    app.board.paint("play", { values: entries, tints: { [isDeadEnd ? "wrong" : "look"]: place ? [place] : [] } });
    count.textContent = `${placements.toLocaleString("en")} ${placements === 1 ? "placement" : "placements"}${ENDINGS[stage]}`;
  }

  async function play(): Promise<void> {
    const isFresh = state !== "paused";
    if (isFresh) app.showSolution();
    enter("running");
    const own = run;
    if (isFresh) show(await lane.call("watch", { ...app.chosen, method: valueOf("watch-method") as SearchMethod }));
    // The slider is in powers of ten, of events to a second.
    for (let owed = 1; own === run; owed += (10 ** Number(valueOf("watch-speed")) * FRAME_MS) / 1000) {
      const frame = new Promise((resolve) => setTimeout(resolve, FRAME_MS));
      if (owed >= 1) {
        const still = await lane.call("advance", Math.floor(owed));
        owed %= 1;
        show(still);
        if (still.stage !== "searching") enter("over");
      }
      await frame;
    }
  }

  function stop(): void {
    if (state === "idle") return;
    enter("idle");
    lane.end();
    count.textContent = "";
  }

  toggle.onclick = () => {
    if (state === "running") return enter("paused");
    play().catch((error: unknown) => [state === "running" && app.showSolution(), report(error)]);
  };
  // The player's own entries come back with any news of their work.
  onClick("watch-stop", () => app.showSolution());
  byId("watch-method").onchange = () => app.showSolution();
  app.on("work", stop);
  app.on("view", stop);
  app.on("mode", stop);
}

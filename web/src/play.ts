// Playing: it draws the player's entries, and tells them once the puzzle is solved.

import { SOLVED, setUpAdvice } from "./advice";
import type { App } from "./app";
import { Lane } from "./engine";
import { setUpInking } from "./inking";
import { onClick, report, say, tell } from "./notices";
import { Player } from "./player";
import { setUpWriting } from "./writing";

export function setUpPlay(app: App): void {
  const [player, referee] = [new Player(app), new Lane(app.module)];
  const check = setUpAdvice(player);
  setUpWriting(player);
  setUpInking(player);
  let judged: unknown;

  async function judge(): Promise<void> {
    const { work } = app;
    const isNew = judged !== work.values;
    judged = work.values;
    const isSolved = await referee.latest("solved", player.progress);
    if (work !== app.work || app.mode !== "play" || app.solution) return;
    if (isSolved) say(SOLVED, "good");
    else if (isSolved === false && isNew && player.isFull) await check();
  }

  function draw(): void {
    const isOn = app.mode === "play";
    const values = !isOn ? {} : app.solution ? player.possible(app.solution) : player.entries;
    const own = app.solution ? {} : { marks: player.marks, numbers: player.roomNumbers };
    app.board.paint("play", isOn ? { values, ...own } : undefined);
    app.showEntries(values);
    const canBeJudged = app.view?.grid && !app.view.hasUnreadLines;
    if (canBeJudged && !app.solution && Object.keys(values).length > 0) judge().catch(report);
  }

  function clear(): void {
    if (Object.keys({ ...app.work.values, ...app.work.marks }).length === 0) return app.showSolution();
    const isKept = app.keepCopy("before clearing");
    if (!isKept && !confirm("There is no room to keep a copy of your answers. Clear them all the same?")) return;
    app.change({ values: {}, marks: {} });
    if (isKept) tell("copy", "Undo brings your answers back, and the gallery keeps them.");
  }

  onClick("restart", clear);
  app.on("text", () => referee.cancel());
  app.on("view", draw);
  app.on("work", draw);
  app.on("mode", draw);
}

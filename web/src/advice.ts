// Checking a player's work, and help that comes only when it is asked for.

import type { Candidate, Faults, ShownStep } from "./calls";
import { button, byId, make, reveal, sentence } from "./dom";
import { noteElement } from "./notes";
import { onClick, say, watched } from "./notices";
import { fieldOf } from "./places";
import type { Player } from "./player";

export const SOLVED = "Solved. Well done!";

/** Gives a way to check the work unasked. */
export function setUpAdvice(player: Player): () => Promise<void> {
  const { app } = player;
  const { board, asked } = app;
  const advice = byId("advice");

  function showFaults({ notes, entries }: Faults): void {
    advice.replaceChildren(...notes.map((note) => noteElement(app, note)));
    board.paint("advice", { tints: { area: notes.flatMap((note) => note.places), wrong: entries } });
  }

  async function check(): Promise<void> {
    const { isSolved, faults } = await watched(asked, "Checking your work", asked.call("mark", player.progress));
    showFaults(faults);
    if (faults.notes.length > 0) say("Something is wrong where the grid is red.", "bad");
    else advice.append(make("p", "good", isSolved ? SOLVED : "All right so far."));
  }

  function showSteps(steps: ShownStep[], index: number): void {
    const step = steps[index];
    if (!step) return;
    const keys = (candidates: Candidate[]): string[] => candidates.map(([key]) => key);
    const isWritten = ([key]: Candidate): boolean =>
      player.fields.some(({ name, manner }) => name === fieldOf(key) && manner === "written");
    const settled = player.possible(Object.fromEntries(steps.slice(0, index + 1).flatMap((it) => it.settled)));
    const drawn = Object.entries(settled).filter((it) => !isWritten(it));
    app.showEntries({ ...player.entries, ...Object.fromEntries(drawn) });
    const goal = keys(step.settled).filter((key) => key in settled);
    const look = keys([...step.grounds.filter(isWritten), ...step.removed]).filter((key) => !goal.includes(key));
    board.paint("advice", {
      tints: { area: step.area.filter((key) => !goal.includes(key)), look, goal },
      used: [...step.grounds, ...step.settled].filter(isWritten),
      struck: step.removed.filter(isWritten),
      links: step.links.filter(({ from }) => isWritten(from)),
    });
    const go = (to: number) => () => {
      showSteps(steps, to);
      advice.querySelector<HTMLElement>(".primary")?.focus({ preventScroll: true });
      reveal(advice);
    };
    const take = (): void => {
      player.enter(settled);
      byId("hint").focus({ preventScroll: true });
    };
    const isLast = index + 1 === steps.length;
    const actions = make(
      "div",
      "row",
      index > 0 && button("Back", go(index - 1)),
      !isLast && button("Next step", go(index + 1), "primary"),
      isLast && Object.keys(settled).length > 0 && button("Write it in", take, "primary"),
    );
    const heading = steps.length > 1 ? `Step ${index + 1} of ${steps.length}: ${step.technique}` : step.technique;
    advice.replaceChildren(make("div", "note", make("p", "technique", heading), sentence("", step.text), actions));
  }

  async function hint(isNudge: boolean): Promise<void> {
    const found = await watched(asked, "Looking for a hint", asked.call("hint", player.progress));
    const { steps, nudge, isStuck, faults } = found;
    showFaults(faults);
    if (faults.notes.length > 0) return advice.prepend(make("p", "", "There is a mistake to mend first."));
    if (isNudge && nudge) {
      board.paint("advice", { tints: { area: nudge.places } });
      advice.append(sentence("note", nudge.message));
    } else {
      showSteps(steps, 0);
    }
    if (isStuck) advice.append(make("p", "help", "No value is within reach of a hint from here."));
    else if (steps.length === 0) advice.append(make("p", "good", SOLVED));
  }

  async function solve(): Promise<void> {
    app.showSolution(await watched(asked, "Solving", asked.call("solution", app.chosen)));
    const which =
      byId("verdict").className === "multiple" ? "This is the first of several solutions." : "This is the solution.";
    const back = button("Back to my answers", () => app.showSolution());
    advice.append(make("p", "help", `${which} Your own answers are kept.`), make("div", "row", back));
  }

  const asks = { check, nudge: () => hint(true), hint: () => hint(false), solve };
  for (const [id, ask] of Object.entries(asks))
    onClick(id, async () => {
      app.showSolution();
      await ask();
      reveal(advice);
    });
  for (const topic of ["view", "work", "mode"] as const)
    app.on(topic, () => {
      advice.replaceChildren();
      board.paint("advice");
    });
  return check;
}

// What is worked out after each edit. An edit marks it all as out of date at once.

import type { App } from "./app";
import type { Candidate, Note, Status, View } from "./calls";
import { Counter } from "./counting";
import { button, byId, make, reveal } from "./dom";
import { Cancelled, Lane } from "./engine";
import { noteElement } from "./notes";
import { report, say, watched } from "./notices";

const WORDS: Partial<Record<Status, string>> = {
  unique: "One solution",
  multiple: "Several solutions",
  none: "No solution",
};

function pronounce(state: string, text: string): void {
  Object.assign(byId("verdict"), { className: state, textContent: text });
}

export function setUpVerdict(app: App): void {
  const [lane, counter] = [new Lane(app.module), new Counter(app)];
  const [notes, count] = [byId("notes"), byId("count")];
  const tick = byId<HTMLInputElement>("show-candidates");
  /** The candidates of a finished puzzle are its solution, so they wait for an edit or a tick. */
  let wish: "unknown" | "edited" | "chosen" = "unknown";

  function showNotes(all: Note[]): void {
    notes.replaceChildren(...all.map((note) => noteElement(app, note)));
    notes.inert = false;
    const [errors, [first]] = [all.filter((note) => note.isError), all];
    const doubts = all.filter((note) => !note.isError && note.places.length > 0 && app.mode !== "play");
    const slip = first?.slips ?? [];
    const tints = { look: doubts.flatMap((it) => it.places), wrong: errors.flatMap((it) => it.places), slip };
    app.board.paint("wrong", { tints });
    // On a phone the notes lie below the screen, and to scroll there unasked would move the grid.
    const isOutOfSight = notes.getBoundingClientRect().top > innerHeight - 80;
    if (first?.isError && isOutOfSight && !byId("status").hasChildNodes())
      say(
        first.message,
        "bad",
        button("Show", () => reveal(notes.firstElementChild), "quiet"),
      );
  }

  /** Written values are shown as pencil marks. Of any other field, only what is forced is drawn. */
  async function showCandidates({ grid }: View): Promise<void> {
    if (!grid || !tick.checked) return app.showEntries({});
    const sets = await watched(lane, "Finding the candidates", lane.call("candidates", app.chosen));
    const [marks, forced]: [Candidate[], Candidate[]] = [[], []];
    for (const { manner, keys } of grid.fields)
      for (const key of keys) {
        const candidates = (sets[key] ?? []).map((value): Candidate => [key, value]);
        if (manner === "written") marks.push(...candidates);
        else if (candidates.length === 1) forced.push(...candidates);
      }
    app.board.paint("candidates", { marks });
    app.showEntries(Object.fromEntries(forced));
  }

  async function showReasons(view: View): Promise<void> {
    const reasons = await watched(lane, "Looking for the mistake", lane.call("reasons", app.chosen));
    showNotes([...reasons.notes, ...view.notes]);
    if (!reasons.isComplete)
      notes.append(make("p", "help", "The search was cut short, so there may be other repairs."));
  }

  async function judge(view: View): Promise<void> {
    showNotes(view.notes);
    if (!view.grid) return pronounce("none", "This is not yet a puzzle");
    if (view.hasUnreadLines) return pronounce("multiple", "Not wholly read");
    const verdict = await watched(lane, "Checking", lane.call("verdict", app.chosen));
    pronounce(verdict, WORDS[verdict] ?? verdict);
    if (verdict === "none" && view.grid.readsItsClues && app.mode !== "play") {
      pronounce("multiple", "No solution yet");
      const ask = (): void => void showReasons(view).catch(report);
      const advice = make("p", "", "A puzzle of this kind may have none until all its clues are in.");
      notes.append(make("div", "note", advice, button("They are in: look for a mistake", ask)));
    } else if (verdict === "none") {
      await showReasons(view);
    } else if (app.mode === "set") {
      count.textContent = "Counting…";
      if (wish !== "chosen") tick.checked = wish === "edited" || verdict === "multiple";
      await showCandidates(view);
      if (counter.show()) return;
      const estimate =
        verdict === "unique"
          ? { text: "exactly 1", isExact: true }
          : await watched(lane, "Counting", lane.call("estimate", app.chosen));
      if (counter.show()) return;
      count.textContent = estimate ? `Solutions: ${estimate.text}` : "The solutions are too rare to sample.";
      byId("count-all").hidden = estimate?.isExact ?? false;
    }
  }

  function reset(): void {
    lane.cancel();
    pronounce("stale", "Checking…");
    count.textContent = "";
    byId("count-all").hidden = notes.inert = true;
    ["wrong", "note", "candidates"].forEach((layer) => app.board.paint(layer));
  }

  function start(): void {
    reset();
    if (!app.view) return;
    judge(app.view).catch((error: Error) => {
      if (error instanceof Cancelled && !error.isByUser) return;
      const text = error instanceof Cancelled ? "Stopped before the end" : error.message;
      if (byId("verdict").className === "stale") pronounce("stale", text);
      else if (count.textContent) count.textContent = `${text}.`;
      else notes.append(make("p", "help", `${text}.`));
    });
  }

  app.on("text", reset);
  app.on("text", () => wish === "unknown" && app.mode === "set" && (wish = "edited"));
  app.on("opened", () => (wish = "unknown"));
  app.on("view", start);
  app.on("mode", start);
  tick.onchange = () => {
    wish = "chosen";
    start();
  };
}

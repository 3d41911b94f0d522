// The setter's side: the text and the picture point at each other, and the slower questions wait to be asked.

import type { App } from "./app";
import type { Cell, Pointed, TextPlace } from "./calls";
import { byId, make, reveal } from "./dom";
import { Editor } from "./editor";
import { noteElement } from "./notes";
import { onClick, watched } from "./notices";
import { keyOf } from "./places";
import { turnedTo } from "./work";

export function setUpSetting(app: App): void {
  const { board, quick, asked } = app;
  const findings = byId("findings");
  let editor: Editor | undefined;
  let lastPointed = "";

  /** Pointing is a nicety, so it gives way to real work, and fails quietly. */
  function point(place: TextPlace | null, cells: Cell[], isShown: boolean): void {
    const [input, key] = [{ ...app.chosen, place, cells }, JSON.stringify([place, cells, isShown])];
    if (app.mode !== "set" || !app.view?.grid || key === lastPointed || quick.delay > 50) return;
    lastPointed = key;
    const chosen = new Set(cells.map(keyOf));
    const clues = app.view.grid.clues.filter((clue) => clue.cells.some((cell) => chosen.has(keyOf(cell))));
    const lines = clues.flatMap(({ lines }) =>
      lines ? Array.from({ length: lines.last - lines.first + 1 }, (_, index) => lines.first + index) : [],
    );
    const mark = (found: Pointed): void => {
      if (input.text !== app.work.text || app.mode !== "set") return;
      board.paint("pointed", { tints: { pointed: found.cells.map(keyOf) } });
      editor?.mark(lines, found.places, isShown);
    };
    quick.call("point", input).then(mark, () => undefined);
  }

  function follow(): void {
    findings.replaceChildren();
    ["pointed", "spare"].forEach((layer) => board.paint(layer));
    lastPointed = "";
    if (app.mode !== "set") return;
    editor ??= new Editor(byId("editor"), app.module, {
      onChange: (text, isTyping) => app.change({ text }, isTyping && "typing"),
      onPoint: (place, isCursor) => {
        const index = Math.max(0, app.view?.starts.findLastIndex((start) => start <= place.line) ?? 0);
        if (isCursor && app.view && index !== app.view.index) app.change(turnedTo(app.work, index), "typing");
        else point(place, [], false);
      },
    });
    // The editor may be in the middle of the very change.
    queueMicrotask(() => {
      editor?.setText(app.work.text);
      editor?.mark([], [], false);
    });
  }

  async function supplement(isForOne: boolean): Promise<void> {
    await app.settle();
    const [{ chosen }, seed] = [app, Math.floor(Math.random() * 2 ** 48)];
    const label = isForOne ? "Looking for a clue" : "Completing";
    const { note, ...changed } = await watched(asked, label, asked.call("supplement", { ...chosen, seed, isForOne }));
    await app.edit(({ text }) => Promise.resolve(text === chosen.text ? changed : { text, isRewritten: false }));
    show(noteElement(app, note));
    board.paint("spare", { tints: { goal: isForOne ? note.places : [] } });
  }

  function show(finding: HTMLElement): void {
    findings.replaceChildren(finding);
    reveal(findings);
  }

  app.on("text", follow);
  app.on("mode", follow);
  app.on("view", () => !byId("editor").contains(document.activeElement) && point(null, board.selection, true));
  board.onSelect.push(() => point(null, board.selection, true));
  board.onHover.push((cell) => point(null, cell ? [cell] : board.selection, false));
  onClick("tidy", () => editor?.tidy());
  onClick("complete", () => supplement(false));
  onClick("suggest", () => supplement(true));
  onClick("spare", async () => {
    const note = await watched(asked, "Looking for spare clues", asked.call("redundancy", app.chosen));
    show(noteElement(app, { ...note, line: null }));
    board.paint("spare", { tints: { spare: note.places } });
  });
  onClick("grade", async () => {
    const { grade, rating, techniques = {} } = await watched(asked, "Grading", asked.call("grade", app.chosen));
    const uses = make("p", "help", `It uses: ${Object.keys(techniques).join(", ")}.`);
    show(make("div", "note", make("p", "", `Grade: ${grade}, rated ${rating?.toFixed(1)}.`), uses));
  });
}

// Playing a field whose values are written: digits, letters and pencil marks, by key or by keypad.

import type { PlayedField } from "./calls";
import { button, byId } from "./dom";
import { onClick, say } from "./notices";
import { keyOf } from "./places";
import type { Player } from "./player";
import type { Entries } from "./work";

/** Digits that are typed this close together make one number, where the values have such. */
const NUMBER_PAUSE_MS = 1200;
/** With more values, the keypad has digits to spell them with. */
const MAX_KEYS = 20;

export function setUpWriting(player: Player): void {
  const { app } = player;
  const { board } = app;
  const pencil = byId("pencil");
  const isPencil = (): boolean => pencil.ariaPressed === "true";
  /** The number so far, and the entries as they were before it if it has changed them. */
  let typed: { text: string; at: number; before?: Entries } | undefined;

  /** No value erases: first a cell's value, and then its marks. It replaces whatever was written since `before`. */
  function write(value: number | undefined, isMark: boolean, before?: Entries): void {
    // What the cell holds is out of sight.
    if (app.areEntriesHidden) return app.showSolution();
    const [values, marks] = [{ ...(before ?? app.work).values }, { ...(before ?? app.work).marks }];
    const keys = board.selection.map(keyOf).filter((key) => player.isOpen(key));
    const isEverywhere = keys.every((key) => marks[key]?.includes(value ?? NaN));
    for (const key of keys) {
      if (value === undefined) delete (key in values ? values : marks)[key];
      else if (isMark)
        marks[key] = [...(marks[key] ?? []).filter((it) => it !== value), ...(isEverywhere ? [] : [value])];
      else values[key] = value;
    }
    if (keys.length === 0) say("Choose an open cell first.");
    else app.change({ values, marks }, before !== undefined);
  }

  /** False if no value starts so. */
  function type({ values, symbols }: PlayedField, character: string, isMark: boolean): boolean {
    const spellings = (index: number): string[] => [String(values[index]), symbols[index]?.toUpperCase() ?? ""];
    const starts = (text: string): boolean =>
      values.some((_, index) => spellings(index).some((it) => it.startsWith(text)));
    const earlier =
      typed && performance.now() - typed.at < NUMBER_PAUSE_MS && starts(typed.text + character) ? typed : undefined;
    const text = (earlier?.text ?? "") + character;
    if (!starts(text)) return false;
    const [value, { values: written, marks }] = [values.find((_, index) => spellings(index).includes(text)), app.work];
    if (value !== undefined) write(value, isMark, earlier?.before);
    const hasWritten = app.work.values !== written;
    typed = {
      text,
      at: performance.now(),
      before: earlier?.before ?? (hasWritten ? { values: written, marks } : undefined),
    };
    return true;
  }

  function keypad(field: PlayedField): HTMLElement[] {
    const { values, symbols, blank } = field;
    if (values.length > MAX_KEYS) {
      const signs = new Set([..."1234567890", ...symbols.join("")].filter((it) => symbols.join("").includes(it)));
      return [...signs].map((sign) => button(sign, () => type(field, sign, isPencil())));
    }
    return values.map((value, index) =>
      button(value === blank ? "×" : (symbols[index] ?? ""), () => write(value, isPencil())),
    );
  }

  board.onKey.push(({ key, code, shiftKey }) => {
    const { field } = player;
    if (app.mode !== "play" || field?.manner !== "written") return false;
    // Some keyboards need Shift for a digit, and there it makes no mark.
    const shifted = shiftKey && !/\d/.test(key) ? /^Digit(\d)$/.exec(code)?.[1] : undefined;
    if (key.length === 1 && type(field, (shifted ?? key).toUpperCase(), isPencil() || shifted !== undefined))
      return true;
    if (key === "Backspace" || key === "Delete") write(undefined, false);
    else if (key === " ") pencil.click();
    else if (key === "x" && field.blank !== null) write(field.blank, isPencil());
    else return false;
    typed = undefined;
    return true;
  });
  board.onSelect.push(() => (typed = undefined));
  app.on("leaving", () => (typed = undefined));
  pencil.onclick = () => {
    typed = undefined;
    pencil.ariaPressed = String(!isPencil());
  };
  onClick("rub-out", () => {
    typed = undefined;
    write(undefined, false);
  });
  app.on("view", () => {
    const field = player.fields.find(({ manner }) => manner === "written");
    byId("digits").replaceChildren(...(field ? keypad(field) : []));
  });
}

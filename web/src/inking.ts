// Playing a field that is shaded or drawn: by pointer, by keyboard, and the choice among several fields.

import { STEPS } from "./board";
import type { Cell, Manner, PlayedField } from "./calls";
import { button, byId } from "./dom";
import { type Point, keyAt } from "./places";
import type { Player } from "./player";
import { crossed, cycled, redrawn, strokeAt } from "./strokes";

const SECOND_BUTTON = 2;
const CROSSING = "A long press or the second button crosses out.";
const SPANNING =
  "Drag from a clue towards the next, or tap between them. Do it again for the next sort of line, or none.";
const ADVICE: Record<Manner, string> = {
  written: "",
  shaded: "Tap a cell to change it, and drag to paint.",
  tracks: "Drag from cell to cell to draw, and again to rub out.",
  fences: "Drag from corner to corner to draw, and again to rub out.",
  walls: "Drag along the lines to draw walls, or through cells to make a room. A straight drag makes a rectangle.",
  corners: "Tap a corner to change it.",
};
const NAMES: Record<Manner, string> = {
  written: "Values",
  shaded: "Shading",
  tracks: "Lines",
  fences: "Fences",
  walls: "Walls",
  corners: "Corners",
};

export function setUpInking(player: Player): void {
  const { app } = player;
  const { board } = app;

  function change(field: PlayedField, at: Point, next: (present: number | undefined) => number | undefined): void {
    const key = keyAt(field.name, at);
    if (app.areEntriesHidden) app.showSolution();
    else if (player.isOpen(key)) player.enter({ [key]: next(app.work.values[key]) });
  }

  /** Shift draws on that side of the cell, and Ctrl crosses it out. A track takes the cursor with it. */
  function stepKey(field: PlayedField, [down, across]: Cell, middle: Point, isCrossing: boolean): void {
    // For corners, each arrow stands for the one at the start of its side, going clockwise.
    const aside = field.manner === "corners" ? { x: down / 2, y: -across / 2 } : { x: 0, y: 0 };
    const at = { x: middle.x + across / 2 + aside.x, y: middle.y + down / 2 + aside.y };
    change(field, at, (present) => (isCrossing ? crossed : redrawn)(field, present));
    if (field.manner === "tracks" && !isCrossing) board.step([down, across]);
  }

  function cellKey(field: PlayedField, key: string, middle: Point): boolean {
    const named = field.values.find((value, index) => [String(value), field.symbols[index]].includes(key));
    if (key === " " || key === "Enter") change(field, middle, (present) => cycled(field, present));
    else if (key === "x") change(field, middle, (present) => crossed(field, present));
    else if (key === "Backspace" || key === "Delete") change(field, middle, () => undefined);
    else if (named !== undefined) change(field, middle, () => named);
    else return false;
    return true;
  }

  function showChoice(): void {
    const { field, fields } = player;
    const choice = (own: PlayedField): HTMLElement => {
      const choose = (): void => {
        player.field = own;
        board.select([]);
        showChoice();
      };
      const name = own.manner === "shaded" && own.name ? own.name : NAMES[own.manner];
      return Object.assign(button(name, choose), { ariaPressed: String(own === field) });
    };
    byId("field-choice").replaceChildren(...(fields.length > 1 ? fields.map(choice) : []));
    byId("writing").hidden = field?.manner !== "written";
    const tapsCells = field?.manner !== "shaded" && fields.some(({ manner }) => manner === "shaded");
    const advice = [
      field?.spans.length ? SPANNING : ADVICE[field?.manner ?? "written"],
      tapsCells && "Tap a cell to shade it.",
      field?.blank !== null && CROSSING,
    ];
    byId("how-to-play").textContent = advice[0] ? advice.filter(Boolean).join(" ") : "";
  }

  board.onPress = (at, { button: pressed }) => {
    const gesture = app.mode === "play" ? strokeAt(player, at, pressed === SECOND_BUTTON) : undefined;
    if (!gesture) return undefined;
    board.pointAt(at);
    // The player's own entries are out of sight, so this press only brings them back.
    return app.areEntriesHidden ? { drag: () => undefined, end: () => app.showSolution() } : gesture;
  };
  board.onKey.push(({ key, shiftKey, ctrlKey, metaKey }) => {
    const [{ field }, step, isHeld] = [player, STEPS[key], ctrlKey || metaKey];
    if (app.mode !== "play" || !field || field.manner === "written") return false;
    const middle = { x: board.cursor[1] + 0.5, y: board.cursor[0] + 0.5 };
    const shading = field.manner === "shaded" ? field : player.fields.find(({ manner }) => manner === "shaded");
    if (!step) return shading !== undefined && cellKey(shading, key, middle);
    if (field.manner === "shaded" || (!shiftKey && !isHeld)) board.step(step);
    else stepKey(field, step, middle, isHeld);
    return true;
  });
  app.on("view", showChoice);
}

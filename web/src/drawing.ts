// Entering clues on the grid: select cells, and then type the clue, or draw it with a tool.

import type { App } from "./app";
import type { Cell, Changed, Chosen, Grid, Kit, Tool } from "./calls";
import { button, byId } from "./dom";
import { Cancelled } from "./engine";
import { say, tell } from "./notices";
import { keyAt } from "./places";
import { type Draft, loadDrafts, saveDrafts } from "./work";

const ADVICE = {
  kenken: "Drag over a cage, then type its clue, such as 12×. For one cell, type just its number.",
  killer: "Drag over a cage, then type its total and +. A number alone in one cell is a given.",
  sudoku:
    "Choose a cell and type its value; Space goes on to the next. For a killer’s cage, drag over it, then type its total and +.",
  futoshiki: "Type givens in single cells. For a sign, drag from one cell to the next, then press > or <.",
  board: "Choose a cell, and type its value or its mark.",
};
const SIGNS = { kenken: "+−×÷", killer: "+", sudoku: "+", futoshiki: "><", board: "" };
const KEY_NAMES: Record<string, string> = {
  "+": "plus",
  "−": "minus",
  "×": "times",
  "÷": "divided by",
  ">": "greater than",
  "<": "less than",
  " ": "space",
};

function adviceFor({ kind, hasCornerClues, hasOutsideClues, hasPairs, numberedKeywords }: Kit): string {
  if (hasPairs) return "Drag from one end of a pair to the other, and type its mark.";
  if (numberedKeywords.length > 0)
    return "Choose a clue’s cells, type its number, and press its rule. A number in one cell is a given.";
  if (hasCornerClues) return "Tap a corner, and type its mark.";
  const outside = " For a clue outside the grid, drag along its line, and type its numbers with spaces between.";
  return ADVICE[kind] + (hasOutsideClues ? outside : "");
}

export function setUpDrawing(app: App): void {
  const { board, quick } = app;
  const [typed, tool] = [byId<HTMLInputElement>("typed"), byId<HTMLSelectElement>("tool")];
  const chosenTool = (): Tool | undefined =>
    app.mode === "set" ? app.grid?.kit.tools.find(({ head }) => head === tool.value) : undefined;
  const isOn = (): boolean => app.mode === "enter" || app.mode === "set";

  /** The cells that the text in the box was typed for. */
  let typedFor: Cell[] = [];
  let typedCorner = board.corner;
  /** Whether the last key moved on by itself, so that Backspace means the cell before. */
  let hasAdvanced = false;
  /** The clues as they were before a clue was entered, and its cells. */
  let entered: { clues: Grid["clues"]; cells: Cell[] } | undefined;
  /** The clues that are on their way into the text, each with the ID of its work. */
  const underway = new Map<Draft, string>();

  const refuse = (text: string): void => say(text, "bad");

  async function edit(
    { index, cells, typed: text }: Draft,
    rewrite: (chosen: Chosen) => Promise<Changed>,
  ): Promise<void> {
    refuse(cells.length === 0 ? "Choose some cells first." : "");
    if (cells.length === 0) return;
    typed.value = "";
    const { id } = app.work;
    await app.edit(rewrite, index).catch((error: Error) => {
      const reason = error instanceof Cancelled ? "It was cancelled." : error.message;
      const isInSight = isOn() && app.work.id === id && app.work.index === index;
      if (isInSight) refuse(reason);
      else tell("refusal", `${text ? `“${text}” was not entered.` : "That was not erased."} ${reason}`);
    });
  }

  function enter(text: string, cells = board.selection, corner = board.corner, index = app.work.index): void {
    if (text.trim() === "") return;
    const [draft, { id }] = [{ index, cells, corner, typed: text }, app.work];
    entered = { clues: app.grid?.clues ?? [], cells };
    underway.set(draft, id);
    void edit(draft, (chosen) => quick.call("enter", { ...chosen, cells, corner, typed: text })).then(() => {
      underway.delete(draft);
      keepDrafts(id);
    });
  }

  function erase(): void {
    const { selection: cells, corner } = board;
    entered = undefined;
    void edit({ index: app.work.index, cells, typed: "" }, (chosen) =>
      quick.call("erase", { ...chosen, cells, corner }),
    );
  }

  /** A page that is closing cannot wait for the engine, so its next visit enters what was typed. */
  function keepDrafts(id: string, isClosing = document.hidden): void {
    const drafts = [...underway].flatMap(([draft, own]) => (own === id ? [draft] : []));
    if (id === app.work.id && typed.value !== "" && typedFor.length > 0)
      drafts.push({ index: app.work.index, cells: typedFor, corner: typedCorner, typed: typed.value });
    saveDrafts(id, isClosing ? drafts : []);
  }

  /** A new cage takes the place of those that it touches, which may be a slip of the finger. */
  function mentionLoss({ clues }: Grid): void {
    const kept = new Set(
      [entered?.cells ?? [], ...clues.map((it) => it.cells)].map((cells) => String(cells.toSorted())),
    );
    const isRedrawn = (name: string): boolean => /^\D/.test(name) && clues.at(-1)?.name === name;
    const lost =
      entered?.clues.filter(({ name, cells }) => !kept.has(String(cells.toSorted())) && !isRedrawn(name)) ?? [];
    if (lost.length > 0) refuse(`That replaced ${lost.map((it) => it.name).join(" and ")}. Undo brings it back.`);
  }

  const isWhole = (text: string): boolean =>
    app.grid?.kit.kind === "board" && app.grid.kit.signs.length > 0
      ? app.grid.kit.closingSigns.some((sign) => text.endsWith(sign) && /^[\d?]*$/.test(text.slice(0, -sign.length)))
      : /^(-?\d+ ?[-−+x×*/÷?]|[<>])$/i.test(text);

  function press(key: string): boolean {
    const { kind = "", hasTokens = false, hasLists = false } = app.grid?.kit ?? {};
    const symbols = app.grid?.fields.find(({ name }) => name === "")?.symbols ?? [];
    const isValue = (text: string): boolean => /^\d+$/.test(text) || symbols.includes(text.toUpperCase());
    const isOneCell = board.selection.length === 1;
    const hasOnlyGivens = !["kenken", "killer"].includes(kind) && !hasTokens && symbols.length > 0;
    const takesOneKey = isOneCell && typed.value === "" && hasOnlyGivens && symbols.every((it) => it.length === 1);
    const stepsBack = hasAdvanced && key === "Backspace";
    hasAdvanced = false;
    if (key === "Enter") {
      enter(typed.value || (chosenTool()?.head ?? ""));
    } else if (key === "Backspace" && typed.value !== "") {
      typed.value = typed.value.slice(0, -1);
    } else if (key === "Backspace" || key === "Delete") {
      if (stepsBack) board.advance(-1);
      erase();
    } else if (key === "Escape") {
      typed.value = "";
    } else if (key.length !== 1) {
      return false;
    } else if (key === " " && isOneCell && (typed.value === "" || (isValue(typed.value) && !hasLists))) {
      enter(typed.value);
      hasAdvanced = board.advance();
    } else if (takesOneKey && (symbols.includes(key.toUpperCase()) || ".0".includes(key))) {
      if (symbols.includes(key.toUpperCase())) enter(key);
      hasAdvanced = board.advance();
    } else if (takesOneKey && (app.mode === "enter" || isValue(key))) {
      refuse(`${key} is not a value of this puzzle.`);
    } else {
      typed.value += key;
      noteTyping();
    }
    return true;
  }

  function noteTyping(): void {
    [typedFor, typedCorner] = [board.selection, board.corner];
    if (isWhole(typed.value)) enter(typed.value);
  }

  // What is typed belongs to the cells that it was typed for, so moving on enters it there.
  board.onSelect.push(() => {
    hasAdvanced = false;
    if (board.selection.length === 0) typed.value = "";
    const atCorners = isOn() && app.grid?.kit.hasCornerClues && board.selection.length > 0;
    const corner = keyAt("corner", { x: board.corner[1], y: board.corner[0] });
    board.paint("corner", atCorners ? { tints: { chosen: [corner] } } : undefined);
    const isSameCorner = !atCorners || String(board.corner) === String(typedCorner);
    const isExtended = isSameCorner && typedFor.every((cell, index) => String(cell) === String(board.selection[index]));
    // A setter may well type a keyword first, and then choose its cells.
    const isKeyword = app.mode === "set" && /^[a-z]{2}/i.test(typed.value);
    if (isExtended || isKeyword) [typedFor, typedCorner] = [board.selection, board.corner];
    else enter(typed.value, typedFor, typedCorner);
  });
  board.onKey.push(({ key }) => isOn() && press(key));
  board.isLine = () => chosenTool()?.takesOneCell === false;
  board.onDragEnd.push((isExtension) => {
    const [chosen, [first, ...rest]] = [chosenTool(), board.selection];
    if (!chosen || (rest.length === 0 && !chosen.takesOneCell)) return;
    const endsHere = ({ name, cells }: Grid["clues"][number]): boolean =>
      name === chosen.head && cells.length > 1 && String(cells.at(-1)) === String(first);
    const earlier = isExtension ? app.grid?.clues.findLast(endsHere) : undefined;
    enter(chosen.head, earlier ? [...earlier.cells, ...rest] : board.selection);
  });
  typed.oninput = noteTyping;
  typed.onkeydown = ({ key }) => key === "Enter" && press(key);
  byId("add").onclick = () => press("Enter");
  byId("erase").onclick = () => press("Backspace");
  app.on("leaving", () => {
    if (typedFor.length > 0) enter(typed.value, typedFor, typedCorner);
    entered = undefined;
  });
  app.on("opened", () =>
    loadDrafts(app.work.id).forEach((draft) => enter(draft.typed, draft.cells, draft.corner, draft.index)),
  );
  const keepAllDrafts = (isClosing: boolean): void =>
    new Set([app.work.id, ...underway.values()]).forEach((id) => keepDrafts(id, isClosing));
  document.addEventListener("visibilitychange", () => keepAllDrafts(document.hidden));
  addEventListener("pagehide", () => keepAllDrafts(true));
  function offer(kit: Kit): void {
    const keys = byId("keys");
    byId("how").textContent = adviceFor(kit);
    typed.placeholder = kit.kind === "kenken" ? "Drag, then 12×" : "Choose cells, type";
    const signs = [
      ..."1234567890",
      ...SIGNS[kit.kind],
      ...kit.signs,
      ...kit.numberedKeywords,
      ...(kit.hasOutsideClues ? [" "] : []),
    ];
    const offered = JSON.stringify([signs, kit.tools]);
    if (keys.dataset.offered === offered) return;
    keys.dataset.offered = offered;
    const key = (sign: string): HTMLElement => {
      const element = button(sign === " " ? "␣" : sign, () =>
        sign.length > 1 ? enter(`${sign} ${typed.value}`.trim()) : press(sign),
      );
      return Object.assign(element, { ariaLabel: KEY_NAMES[sign] ?? sign, className: sign.length > 1 ? "word" : "" });
    };
    keys.replaceChildren(...signs.map(key));
    const option = ({ head, label }: Tool): HTMLOptionElement => new Option(label, head, false, head === tool.value);
    tool.replaceChildren(new Option("selects cells", ""), ...kit.tools.map(option));
  }

  app.on("view", () => {
    if (app.view?.grid) mentionLoss(app.view.grid);
    entered = undefined;
    if (app.grid) offer(app.grid.kit);
  });
  app.on("mode", () => board.paint("corner"));
}

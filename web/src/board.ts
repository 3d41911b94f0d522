// The grid on the page: the engine's picture, cells to select, and what is drawn over them.

import type { Cell, Grid } from "./calls";
import { byId, imageUrl, make } from "./dom";
import { wordsByCell } from "./labels";
import { type Overlay, drawOverlays } from "./overlay";
import { type Point, distance, keyOf, nearestCorner, nearestMiddle } from "./places";
import { type Gesture, followPointer } from "./pointer";

export const STEPS: Record<string, Cell | undefined> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};
/** A drag takes a cell only this near its middle, so that it can pass through a corner. */
const REACH = 0.47;

/** With more, cells would be too small to touch in half of a phone's screen. */
const MAX_PINNED_ROWS = 14;

export class Board {
  /** In the order that they were taken. */
  selection: Cell[] = [];
  readonly onSelect: (() => void)[] = [];
  /** A drag or a click has ended. An extension went on from a line, with Shift. */
  readonly onDragEnd: ((isExtension: boolean) => void)[] = [];
  readonly onHover: ((cell?: Cell) => void)[] = [];
  /** Each gives true if it has used the key. */
  readonly onKey: ((event: KeyboardEvent) => boolean)[] = [];
  /** If it gives a gesture, the press selects nothing. */
  onPress?: (at: Point, event: PointerEvent) => Gesture | undefined;
  /** Whether the selection is a line, which Shift-click goes on with. */
  isLine = (): boolean => false;
  cursor: Cell = [0, 0];
  /** The corner that was last touched, as the cell that has it at its top left. */
  corner: Cell = [0, 0];
  private grid?: Grid;
  private isPressed = false;
  /** A new shape waits until the finger is lifted. */
  private afterRelease?: () => void;
  private readonly overlays = new Map<string, Overlay>();
  private readonly elements = new Map<string, HTMLElement>();
  private readonly table = byId("cells");

  constructor() {
    followPointer(byId("paper"), {
      pointOf: (event) => this.pointOf(event),
      begin: (at, event) => {
        const gesture = this.onPress?.(at, event) ?? this.selecting(at, event);
        this.isPressed = gesture !== undefined;
        return gesture;
      },
      hover: (at) => this.onHover.forEach((listener) => listener(at && this.cellAt(at))),
      release: () => {
        this.isPressed = false;
        this.paint("room");
        this.afterRelease?.();
      },
    });
    // After a click on a button, keys still go to the selected cells, but for those that the button needs.
    addEventListener("keydown", (event) => {
      const target = event.target as Element;
      const isFree =
        !target.closest("input, select, textarea, dialog, .cm-editor") && ![" ", "Enter"].includes(event.key);
      const isInSight = this.table.getClientRects().length > 0;
      const isOurs = this.table.contains(target) || (isFree && this.selection.length > 0 && isInSight);
      if (isOurs && this.press(event)) event.preventDefault();
    });
    this.table.addEventListener("focusin", ({ target }) => {
      const isByKeyboard = !this.isPressed && (target as Element).matches(":focus-visible");
      if (this.selection.length === 0 && isByKeyboard) this.select([this.cursor]);
    });
  }

  show(grid: Grid | undefined): void {
    const isMoved = JSON.stringify(grid?.frame) !== JSON.stringify(this.grid?.frame);
    this.afterRelease = this.isPressed && isMoved ? () => this.show(grid) : undefined;
    if (this.afterRelease) return;
    const shape = (it?: Grid): string => JSON.stringify([it?.rows, it?.columns, it?.holes]);
    const isNewShape = shape(grid) !== shape(this.grid);
    this.grid = grid;
    byId("paper").hidden = !grid;
    if (!grid) return;
    const { left, top, width, height } = grid.frame;
    const percent = (part: number, whole: number): string => `${(100 * part) / whole}%`;
    if (isMoved) byId<HTMLImageElement>("picture").src = imageUrl(grid.svg);
    byId("paper").style.setProperty("--shape", String(width / height));
    byId("stage").classList.toggle("tall", height > Math.max(MAX_PINNED_ROWS, 1.1 * width));
    byId("paper").style.setProperty("--across", String(width));
    const place = {
      left: percent(-left, width),
      top: percent(-top, height),
      width: percent(grid.columns, width),
      height: percent(grid.rows, height),
    };
    Object.assign(byId("area").style, place);
    if (isNewShape) this.makeCells(grid);
    this.draw();
  }

  showPicture(svg: string): void {
    const picture = byId<HTMLImageElement>("picture");
    const { afterRelease } = this;
    if (afterRelease) this.afterRelease = () => [afterRelease(), this.showPicture(svg)];
    else picture.src = imageUrl(svg);
  }

  /** Sets one layer of what is drawn, or takes it away. */
  paint(layer: string, overlay?: Overlay): void {
    if (overlay) this.overlays.set(layer, overlay);
    else if (!this.overlays.delete(layer)) return;
    this.draw();
  }

  select(cells: Cell[]): void {
    this.selection = cells;
    const chosen = new Set(cells.map(keyOf));
    for (const [key, element] of this.elements) {
      element.ariaSelected = String(chosen.has(key));
      element.tabIndex = key === keyOf(this.cursor) ? 0 : -1;
    }
    this.onSelect.forEach((listener) => listener());
  }

  /** On to the next cell in reading order, or back. False if there is none. */
  advance(by: 1 | -1 = 1): boolean {
    const columns = this.grid?.columns ?? 1;
    const place = this.cursor[0] * columns + this.cursor[1] + by;
    const next: Cell = [Math.floor(place / columns), place % columns];
    if (this.elements.has(keyOf(next))) this.moveTo(next, [next], this.table.contains(document.activeElement));
    return this.cursor === next;
  }

  /** Moves the keyboard's place, and selects nothing. */
  pointAt(point: Point): void {
    const cell = this.cellAt(point);
    this.isPressed = true;
    if (cell) this.moveTo(cell, []);
  }

  /** False at the rim. */
  step([down, across]: Cell, selection: (next: Cell) => Cell[] = (next) => [next]): boolean {
    const next: Cell = [this.cursor[0] + down, this.cursor[1] + across];
    if (this.elements.has(keyOf(next))) this.moveTo(next, selection(next));
    return this.cursor === next;
  }

  focusFirst(): void {
    this.moveTo([0, 0], [[0, 0]]);
  }

  private makeCells({ rows, columns }: Grid): void {
    this.elements.clear();
    const cell = (row: number, column: number): HTMLElement => {
      const element = Object.assign(make("div", ""), { role: "gridcell" });
      this.elements.set(keyOf([row, column]), element);
      return element;
    };
    const line = (row: number): HTMLElement =>
      Object.assign(make("div", "", ...Array.from({ length: columns }, (_, column) => cell(row, column))), {
        role: "row",
      });
    this.table.replaceChildren(...Array.from({ length: rows }, (_, row) => line(row)));
    this.cursor = [0, 0];
    this.select([]);
  }

  private draw(): void {
    const { grid } = this;
    if (!grid) return;
    const overlays = [...this.overlays.values()];
    drawOverlays(grid, overlays);
    const words = wordsByCell(grid, overlays);
    for (const [key, element] of this.elements) {
      const [row = 0, column = 0] = key.split(",").map(Number);
      element.ariaLabel = [`Row ${row + 1} column ${column + 1}`, ...(words.get(key) ?? [])].join(", ");
    }
  }

  private pointOf({ clientX, clientY }: PointerEvent): Point {
    const { left, top, width, height } = this.table.getBoundingClientRect();
    const { rows = 0, columns = 0 } = this.grid ?? {};
    return { x: ((clientX - left) / width) * columns, y: ((clientY - top) / height) * rows };
  }

  private cellAt({ x, y }: Point): Cell | undefined {
    const cell: Cell = [Math.floor(y), Math.floor(x)];
    return this.elements.has(keyOf(cell)) ? cell : undefined;
  }

  private selecting(at: Point, { button, shiftKey, ctrlKey, metaKey }: PointerEvent): Gesture | undefined {
    const { rows = 0, columns = 0, kit } = this.grid ?? {};
    const within = (place: number, count: number): number => Math.min(Math.max(place, 0), count - 0.5);
    const nearest = { x: within(at.x, columns), y: within(at.y, rows) };
    // A corner on the rim is touched from either side.
    const cell = this.cellAt(kit?.hasCornerClues && distance(at, nearest) < 1 ? nearest : at);
    if (!cell || button !== 0) return undefined;
    this.isPressed = true;
    const isExtension = shiftKey && this.isLine() && this.selection.length > 0;
    if (isExtension) this.extendTo(cell);
    else this.moveTo(cell, shiftKey || ctrlKey || metaKey ? this.toggled(cell) : [cell], true, nearestCorner(at));
    return {
      drag: (to) => {
        const next = distance(to, nearestMiddle(to)) <= REACH ? this.cellAt(to) : undefined;
        if (!next || keyOf(next) === keyOf(this.cursor)) return;
        const isBack =
          keyOf(next) === String(this.selection.at(-2)) && keyOf(this.cursor) === String(this.selection.at(-1));
        if (isBack && this.isLine()) this.moveTo(next, this.selection.slice(0, -1));
        else this.extendTo(next);
      },
      end: () => this.onDragEnd.forEach((listener) => listener(isExtension)),
    };
  }

  /** The cells on the way are taken too. */
  private extendTo(goal: Cell): void {
    while (keyOf(this.cursor) !== keyOf(goal)) {
      const [row, column] = this.cursor;
      const next: Cell = [row + Math.sign(goal[0] - row), column + Math.sign(goal[1] - column)];
      this.moveTo(next, this.extended(next));
    }
  }

  private extended(cell: Cell): Cell[] {
    return this.selection.some((it) => keyOf(it) === keyOf(cell)) ? this.selection : [...this.selection, cell];
  }

  private toggled(cell: Cell): Cell[] {
    const others = this.selection.filter((it) => keyOf(it) !== keyOf(cell));
    return others.length < this.selection.length ? others : [...others, cell];
  }

  private moveTo(cell: Cell, selection: Cell[], takesFocus = true, corner: Point = { x: cell[1], y: cell[0] }): void {
    [this.cursor, this.corner] = [cell, [corner.y, corner.x]];
    this.select(selection);
    if (takesFocus) this.elements.get(keyOf(cell))?.focus({ preventScroll: this.isPressed });
  }

  private press(event: KeyboardEvent): boolean {
    const [step, isHeld] = [STEPS[event.key], event.ctrlKey || event.metaKey];
    if ((step || !isHeld) && this.onKey.some((listener) => listener(event))) return true;
    if (step) this.step(step, (next) => (isHeld ? this.selection : event.shiftKey ? this.extended(next) : [next]));
    else if (event.key === " " && isHeld) this.select(this.toggled(this.cursor));
    return step !== undefined || (event.key === " " && isHeld);
  }
}

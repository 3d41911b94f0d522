// The player's entries, and the field that they are making them in.

import type { App } from "./app";
import type { Candidate, PlayedField, Progress, Values } from "./calls";
import { parted } from "./numbering";
import { fieldOf } from "./places";

/** Undefined takes an entry away. */
export type Changes = Record<string, number | undefined>;

export class Player {
  /** The field that keys and drags go to. */
  field?: PlayedField;
  private openKeys = new Set<string>();

  constructor(readonly app: App) {
    let earlierNames = "";
    app.on("view", () => {
      const fields = this.fields;
      this.openKeys = new Set(fields.flatMap((field) => field.keys));
      // A tap still reaches the cells while lines are in hand, but a key does not.
      const usual = fields.find(({ manner }) => manner !== "shaded") ?? fields[0];
      const names = String(fields.map(({ name, manner }) => [name, manner]));
      this.field = (names === earlierNames && fields.find(({ name }) => name === this.field?.name)) || usual;
      earlierNames = names;
    });
  }

  get fields(): PlayedField[] {
    return this.app.grid?.fields ?? [];
  }

  /** Those that still have a place in the puzzle, which may have been edited since. */
  get entries(): Values {
    return parted(this.app.grid, this.possible(this.app.work.values)).rest;
  }

  get roomNumbers(): Values {
    return parted(this.app.grid, this.possible(this.app.work.values)).numbers;
  }

  /** A cell that has a value hides its marks. */
  get marks(): Candidate[] {
    const { values, marks } = this.app.work;
    const all = Object.entries(marks).flatMap(([key, set]) => set.map((value): Candidate => [key, value]));
    return all.filter(([key, value]) => !(key in values) && this.canHold(key, value));
  }

  get progress(): Progress {
    return { ...this.app.chosen, entries: this.entries };
  }

  /** Whether each place has an entry, so that the player must think it finished. */
  get isFull(): boolean {
    const { values } = this.app.work;
    const isFilled = ({ keys }: PlayedField): boolean => keys.every((key) => key in values);
    return this.app.grid?.roomNumbers ? this.fields.some(isFilled) : this.fields.every(isFilled);
  }

  isOpen(key: string): boolean {
    return this.openKeys.has(key);
  }

  possible(values: Values): Values {
    return Object.fromEntries(Object.entries(values).filter(([key, value]) => this.canHold(key, value)));
  }

  /** A change that `goesOn` from the last is undone with it. */
  enter(changes: Changes, goesOn = false): void {
    const whole = Object.entries(changes).flatMap(([key, value]) => this.spanOf(key).map((it) => [it, value] as const));
    const merged = Object.entries({ ...this.app.work.values, ...Object.fromEntries(whole) });
    const kept = merged.filter((entry): entry is Candidate => entry[1] !== undefined);
    this.app.change({ values: Object.fromEntries(kept) }, goesOn);
  }

  private spanOf(key: string): string[] {
    return this.fields.flatMap(({ spans }) => spans).find((span) => span.includes(key)) ?? [key];
  }

  private canHold(key: string, value: number): boolean {
    return this.isOpen(key) && this.fields.some(({ name, values }) => name === fieldOf(key) && values.includes(value));
  }
}

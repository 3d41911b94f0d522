// The state that the parts of the page share. The text is the one source of truth.

import { Board } from "./board";
import type { Chosen, Grid, View } from "./calls";
import { Lane } from "./engine";
import { report, tell, watched } from "./notices";
import { type Mode, type Work, freshWork, onStoredElsewhere, save } from "./work";

const MAX_UNDOS = 500;
/** Typing within this time of the last is undone with it. */
const TYPING_PAUSE_MS = 800;
/** A text that takes longer than this to read is given up once there is a newer one. */
const SLOW_READING_MS = 400;

/** `text` also stands for a change of puzzle within it. `view` follows it, once the text is read. */
type Topic = "opened" | "work" | "text" | "view" | "mode";

export class App {
  readonly board = new Board();
  /** For calls that need no search, and for those that a person asks for. */
  readonly quick: Lane;
  readonly asked: Lane;
  work = freshWork("");
  mode: Mode = "play";
  /** Undefined while the present text is being read. */
  view?: View;
  /** The last grid that was well formed. */
  grid?: Grid;
  readonly past: Work[] = [];
  readonly future: Work[] = [];
  /** The work that came from a link, which the next visit does not open on. */
  linkedId?: string;
  private readonly listeners: [Topic, () => void][] = [];
  private edits: Promise<unknown> = Promise.resolve();
  private reading?: Promise<void>;
  private typedAt = 0;
  private isSaved = false;

  constructor(readonly module: WebAssembly.Module) {
    [this.quick, this.asked] = [new Lane(module), new Lane(module)];
    // Or this tab's next change would write over the other's.
    onStoredElsewhere(
      (work) =>
        work.id === this.work.id && JSON.stringify(work) !== JSON.stringify(this.work) && this.show(work, false),
    );
  }

  get chosen(): Chosen {
    return { text: this.work.text, index: this.work.index };
  }

  on(topic: Topic, listener: () => void): void {
    this.listeners.push([topic, listener]);
  }

  setMode(mode: Mode): void {
    this.mode = mode;
    this.announce("mode");
    if (this.isSaved) this.store();
  }

  /** Starts on other work. It is stored only once it is changed, unless `isOwn`. */
  open(work: Work, mode: Mode, isOwn: boolean): void {
    if (this.work.text !== "") this.remember();
    this.mode = mode;
    this.board.select([]);
    this.show(work, isOwn);
    this.announce("opened");
    this.announce("mode");
  }

  change(changes: Partial<Work>, isTyping = false): void {
    if (!isTyping || performance.now() - this.typedAt > TYPING_PAUSE_MS) this.remember();
    this.typedAt = isTyping ? performance.now() : 0;
    this.show({ ...this.work, ...changes }, true);
  }

  /** Changes the text by a call to the engine. Quick keys wait their turn, so that none is lost. */
  edit(rewrite: (chosen: Chosen) => Promise<string>): Promise<void> {
    const done = this.edits.then(async () => {
      const before = this.work;
      const text = await rewrite(this.chosen);
      if (this.work.text === before.text && text !== before.text) this.change({ text });
    });
    this.edits = done.catch(() => undefined);
    return done;
  }

  undo(): void {
    this.travel(this.past, this.future);
  }

  redo(): void {
    this.travel(this.future, this.past);
  }

  /** Resolves once the present text is read. */
  async whenRead(): Promise<void> {
    if (!this.view) await this.reading;
  }

  private travel(from: Work[], to: Work[]): void {
    const work = from.pop();
    if (!work) return;
    to.push(this.work);
    this.typedAt = 0;
    this.show(work, true);
  }

  private remember(): void {
    this.past.push(this.work);
    this.past.splice(0, this.past.length - MAX_UNDOS);
    this.future.length = 0;
  }

  private show(work: Work, isSaved: boolean): void {
    const isOther = work.id !== this.work.id || work.index !== this.work.index;
    const isNewText = isOther || work.text !== this.work.text;
    [this.work, this.isSaved] = [work, isSaved];
    // An answer on its way is about the work as it was.
    this.asked.cancel();
    if (isOther) this.grid = undefined;
    if (work.id !== this.linkedId && location.hash !== "") history.replaceState(null, "", location.href.split("#")[0]);
    if (isNewText) {
      this.view = undefined;
      this.reading = this.read().catch(report);
      this.announce("text");
    }
    this.announce("work");
    if (isSaved) this.store();
  }

  private async read(): Promise<void> {
    if (this.quick.delay > SLOW_READING_MS) this.quick.cancel();
    const { id, text, index } = this.work;
    const view = await watched(this.quick, "Reading", this.quick.call("view", { text, index }));
    if (id !== this.work.id || text !== this.work.text || index !== this.work.index) return;
    [this.view, this.grid] = [view, view.grid ?? this.grid];
    this.announce("view");
    if (this.isSaved) this.store();
  }

  get name(): string {
    const { title, kind, rows, columns } = this.grid ?? {};
    const kinds = {
      kenken: "KenKen",
      sudoku: "Sudoku",
      killer: "Killer Sudoku",
      futoshiki: "Latin square",
      board: "Puzzle",
    };
    return title ?? (kind ? `${kinds[kind]} ${rows}×${columns}` : "Puzzle");
  }

  private store(): void {
    try {
      save({ work: this.work, mode: this.mode, name: this.name, time: Date.now() }, this.work.id !== this.linkedId);
    } catch {
      tell("storage", "This browser would not save your work. Keep a copy with Share.");
    }
  }

  private announce(topic: Topic): void {
    this.listeners.forEach(([own, listener]) => own === topic && listener());
  }
}

// The state that the parts of the page share. The text is the one source of truth.

import { Board } from "./board";
import type { Changed, Chosen, Grid, Values, View } from "./calls";
import { Cancelled, Lane } from "./engine";
import { entriesDiffer, merged, textsClash } from "./merging";
import { report, tell, watched, withdraw } from "./notices";
import { withRoomNumbers } from "./numbering";
import { DARKNESS } from "./theme";
import { type Move, Trail } from "./trail";
import {
  type Mode,
  type Saved,
  Unopened,
  type Work,
  freshId,
  freshWork,
  load,
  onStoredElsewhere,
  save,
  turnedTo,
  workIn,
} from "./work";

/** Typing within this time of the last is undone with it. */
const TYPING_PAUSE_MS = 800;
/** A text that takes longer than this to read is given up once there is a newer one. */
const SLOW_READING_MS = 400;

/**
 * `text` also stands for a change of puzzle within it. `view` follows it, once the text is read. `leaving` comes
 * just before the user turns to another tab, puzzle or task.
 */
type Topic = "leaving" | "opened" | "work" | "text" | "view" | "mode";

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
  /** While it is shown in place of the player's values. It is never stored. */
  solution?: Values;
  /** Whether a search is being played on the grid. */
  isWatched = false;
  readonly trail = new Trail();
  /** The work as it came from the page's address. The next visit does not open on it, unless its text has changed. */
  linked?: Work;
  private readonly listeners: [Topic, () => void][] = [];
  private edits: Promise<unknown> = Promise.resolve();
  private reading?: Promise<void>;
  private typedAt = 0;
  /** How many pictures have been asked for, and which of them is in sight. */
  private pictures = 0;
  private shownPicture = 0;
  private isSaved = false;
  /** The work as this tab last saw it in its slot. */
  private stored = this.work;

  constructor(readonly module: WebAssembly.Module) {
    [this.quick, this.asked] = [new Lane(module), new Lane(module)];
    onStoredElsewhere((id) => id === this.work.id && this.catchUp());
    DARKNESS.addEventListener("change", () => void (this.reading = this.read().catch(report)));
    addEventListener("pageshow", () => this.catchUp());
    addEventListener("pagehide", () => this.trail.keep(this.work.id));
  }

  get chosen(): Chosen {
    return { text: this.work.text, index: this.work.index };
  }

  get areEntriesHidden(): boolean {
    return this.solution !== undefined || this.isWatched;
  }

  on(topic: Topic, listener: () => void): void {
    this.listeners.push([topic, listener]);
  }

  /** The same, but for a text that is still as its link became: then it is that link, which holds more. */
  get shared(): Chosen {
    const { link, text, index } = this.work;
    return { text: link?.text === text ? link.original : text, index };
  }

  /** Has the engine draw the puzzle with these entries. */
  showEntries(entries: Values): void {
    const [grid, number] = [this.view?.grid, ++this.pictures];
    if (!grid) return;
    if (Object.keys(entries).length === 0) {
      this.shownPicture = number;
      return this.board.showPicture(grid.svg);
    }
    const show = (svg?: string): void => {
      if (!svg || number < this.shownPicture || grid !== this.view?.grid) return;
      this.shownPicture = number;
      this.board.showPicture(svg);
    };
    this.quick.latest("picture", { ...this.chosen, entries, isDark: DARKNESS.matches }).then(show, report);
  }

  setMode(mode: Mode): void {
    if (mode !== this.mode) this.announce("leaving");
    [this.mode, this.solution] = [mode, undefined];
    this.announce("mode");
    this.storeAgain();
  }

  /** Starts on other work. It is stored only once it is changed, unless `isOwn`. */
  open(work: Work, mode: Mode, isOwn: boolean): void {
    this.announce("leaving");
    if (this.work.text === "") this.trail.resume(work.id);
    else if (work.id !== this.work.id) this.trail.note(this.work, work);
    [this.mode, this.stored, this.typedAt] = [mode, work, 0];
    this.board.select([]);
    this.show(work, isOwn);
    this.announce("opened");
    this.announce("mode");
  }

  /** A change that `goesOn` from the last is undone with it. Typing does, until it pauses. */
  change(changes: Partial<Work>, goesOn: boolean | "typing" = false): void {
    const work = { ...this.work, ...changes };
    if (work.index !== this.work.index) this.announce("leaving");
    const isTyping = goesOn === "typing";
    this.trail.note(this.work, work, isTyping ? performance.now() - this.typedAt <= TYPING_PAUSE_MS : goesOn);
    this.typedAt = isTyping ? performance.now() : 0;
    this.show(work, true);
  }

  /**
   * Changes the text by a call to the engine. Quick keys wait their turn, so that none is lost, and each goes to the
   * puzzle that it was meant for, though another may be open by then.
   */
  edit(rewrite: (chosen: Chosen) => Promise<Changed>, index = this.work.index): Promise<void> {
    const meant = this.saved;
    const isOpen = (): boolean => this.work.id === meant.work.id;
    const latest = (): Work => (isOpen() ? this.work : (workIn(meant.work.id) ?? meant.work));
    const attempt = async (): Promise<void> => {
      const { text } = latest();
      const changed = await rewrite({ text, index }).catch((error: Error) => {
        if (!(error instanceof Cancelled) || error.isByUser) throw error;
      });
      if (!changed || latest().text !== text) return attempt();
      if (changed.text === text) return;
      if (changed.isRewritten) {
        const kept = this.keepCopy("as opened", { ...meant, work: latest() })
          ? "The gallery keeps"
          : "Undo brings back";
        const loss = "It has no comments now.";
        tell("copy", `To take this change, the text was rewritten. ${loss} ${kept} the original.`);
      }
      if (isOpen()) this.change({ text: changed.text });
      else this.write({ ...meant, work: { ...latest(), text: changed.text } }, false);
    };
    const done = this.edits.then(attempt);
    this.edits = done.catch(() => undefined);
    return done;
  }

  /** Resolves once all that is typed is in the text. */
  async settle(): Promise<void> {
    this.announce("leaving");
    await this.edits;
  }

  showSolution(solution?: Values): void {
    this.solution = solution;
    this.announce("work");
  }

  /** Puts the work in the gallery as it stands, under a name that ends in `label`. False if it cannot be stored. */
  keepCopy(label: string, { work, name }: Saved = this.saved): boolean {
    const copy = { ...work, id: freshId() };
    return this.write({ work: copy, mode: "play", name: `${name}, ${label}`, time: Date.now() }, false);
  }

  undo(): void {
    // A clue that is half typed is the last change, and so the one to undo.
    this.announce("leaving");
    if (this.solution) this.showSolution();
    else this.edits = this.edits.then(() => this.travel(this.trail.past, this.trail.future)).catch(report);
  }

  redo(): void {
    this.edits = this.edits.then(() => this.travel(this.trail.future, this.trail.past)).catch(report);
  }

  /** Resolves once the present text is read. */
  async whenRead(): Promise<void> {
    if (!this.view) await this.reading;
  }

  private travel(moves: Move[], returns: Move[]): void {
    const move = moves.pop();
    if (!move) return;
    withdraw("copy");
    this.catchUp();
    const { from, to } = move;
    const isOtherWork = from.id !== to.id;
    if (!isOtherWork && textsClash(from, to, this.work))
      return tell("error", "That change stays, since another tab has changed the text after it.");
    const work = isOtherWork ? (workIn(to.id) ?? to) : turnedTo(merged(from, to, this.work), to.index);
    if (isOtherWork || work.index !== this.work.index) this.announce("leaving");
    returns.push({ from: work, to: this.work });
    this.typedAt = 0;
    if (isOtherWork) this.stored = work;
    // Only Play shows the entries, and nothing may change unseen.
    const isUnseen = this.mode !== "play" && !isOtherWork && entriesDiffer(work, this.work);
    this.show(work, true);
    if (isUnseen) this.setMode("play");
  }

  /** Takes in what other tabs have stored. A tab that was asleep has not heard of it. */
  private catchUp(): void {
    const work = this.withStoredChanges(this.work);
    if (work !== this.work) this.show(work, work.id !== this.work.id);
  }

  /** Where the two cannot be joined, this tab's work moves to a slot of its own. */
  private withStoredChanges(work: Work): Work {
    const known = this.stored;
    try {
      const theirs = load(work.id)?.work;
      if (!theirs || (theirs.text === known.text && !entriesDiffer(theirs, known))) return work;
      [this.stored, this.typedAt] = [theirs, 0];
      if (!textsClash(known, theirs, work)) return merged(known, theirs, work);
    } catch (error) {
      if (!(error instanceof Unopened)) return work;
    }
    tell("copy", "Another tab has changed this puzzle too. The gallery keeps both.");
    return { ...work, id: freshId() };
  }

  private show(wanted: Work, isSaved: boolean): void {
    const work = isSaved ? this.withStoredChanges(wanted) : wanted;
    const isOther = work.id !== this.work.id || work.index !== this.work.index;
    const isNewText = isOther || work.text !== this.work.text;
    [this.work, this.isSaved, this.solution] = [work, isSaved, undefined];
    // An answer on its way is about the work as it was.
    this.asked.cancel();
    if (isOther) this.grid = undefined;
    const { linked } = this;
    if (work.id !== linked?.id || work.text !== linked.text || work.index !== linked.index) this.linked = undefined;
    if (!this.linked && location.hash !== "") history.replaceState(null, "", location.href.split("#")[0]);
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
    const view = await watched(
      this.quick,
      "Reading",
      this.quick.call("view", { text, index, isDark: DARKNESS.matches }),
    );
    if (id !== this.work.id || text !== this.work.text || index !== this.work.index) return;
    view.grid &&= withRoomNumbers(view.grid);
    [this.view, this.grid] = [view, view.grid ?? this.grid];
    this.announce("view");
    this.storeAgain();
  }

  get name(): string {
    const { title, genre, rows, columns } = this.grid ?? {};
    return title ?? (genre ? `${genre.replace(/^p/, "P")} ${rows}×${columns}` : "Puzzle");
  }

  private get saved(): Saved {
    const count = this.view?.starts.length ?? 1;
    const name = count > 1 ? `A set of ${count}: ${this.name}` : this.name;
    return { work: this.work, mode: this.mode, name, time: Date.now() };
  }

  private store(): void {
    if (this.write(this.saved, !this.linked)) this.stored = this.work;
  }

  /** For a new name or tab. */
  private storeAgain(): void {
    this.catchUp();
    if (this.isSaved) this.store();
  }

  private write(saved: Saved, isCurrent: boolean): boolean {
    try {
      save(saved, isCurrent);
      withdraw("storage");
      return true;
    } catch {
      tell("storage", "This browser would not save your work. Keep a copy with Share.");
      return false;
    }
  }

  private announce(topic: Topic): void {
    this.listeners.forEach(([own, listener]) => own === topic && listener());
  }
}

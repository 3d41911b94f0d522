// The teacher's side: a set of puzzles, new or saved or from a file, and its booklet.

import type { App } from "./app";
import type { Census } from "./calls";
import { card } from "./cards";
import { byId, download, isChecked, valueOf } from "./dom";
import { Cancelled, Lane } from "./engine";
import { textOf } from "./files";
import { onClick, tell, watched } from "./notices";
import { offerChoices, titleOf, wishesOf } from "./offers";
import { type Saved, allSaved, chooseBooklet, freshWork, lastBookletId, save, turnedTo, workIn } from "./work";

const MAX_PREVIEWS = 12;
const MAX_NAMED = 8;

function numbered(numbers: number[]): string {
  const more = numbers.length > MAX_NAMED ? ` and ${numbers.length - MAX_NAMED} more` : "";
  return `No. ${numbers.slice(0, MAX_NAMED).join(", ")}${more}`;
}

function inWords({ count, unreadable, notUnique }: Census): string {
  const ready = count === 1 ? "1 puzzle is ready" : `${count} puzzles are ready`;
  if (count === 0) return "It has no puzzle.";
  if (unreadable.length > 0) return `${numbered(unreadable)} cannot be read. Mend that under Set.`;
  if (notUnique.length > 0) return `${ready}. ${numbered(notUnique)}: no solution, or several.`;
  return `${ready}, ${count === 1 ? "" : "each "}with one solution.`;
}

export function setUpBooklet(app: App): void {
  const [maker, reader, printer] = [new Lane(app.module), new Lane(app.module), new Lane(app.module)];
  const [making, status, choice] = [byId("set-making"), byId("set-status"), byId<HTMLSelectElement>("set-choice")];
  /** The set that the form shows. It is here too, in case it could not be stored. */
  let set: Saved | undefined;

  async function show(chosen: Saved | undefined): Promise<void> {
    set = chosen;
    const others = allSaved().filter(({ work }) => work.id !== chosen?.work.id);
    const option = ({ work, name }: Saved): HTMLOptionElement => new Option(name, work.id);
    choice.replaceChildren(chosen ? option(chosen) : new Option("None yet", ""), ...others.map(option));
    byId("set-ready").hidden = true;
    byId("previews").replaceChildren();
    reader.cancel();
    status.textContent = chosen ? "Checking the puzzles…" : "";
    if (!chosen) return;
    const { work } = chosen;
    chooseBooklet(work.id);
    const census = await watched(reader, "Checking the puzzles", reader.call("census", work.text));
    status.textContent = inWords(census);
    byId("set-ready").hidden = census.count === 0 || census.unreadable.length > 0;
    const play = (index: number) => () => app.open(turnedTo(workIn(work.id) ?? work, index), "play", true);
    const preview = (index: number): HTMLElement =>
      card(reader, `Play no. ${index + 1}`, { text: work.text, index }, play(index));
    const count = Math.min(census.count, MAX_PREVIEWS);
    byId("previews").replaceChildren(...Array.from({ length: count }, (_, index) => preview(index)));
  }

  function choose(chosen: Saved | undefined): void {
    show(chosen).catch((error: Error) => {
      if (error instanceof Cancelled && !error.isByUser) return;
      status.textContent = "The puzzles were not checked.";
      byId("set-ready").hidden = false;
    });
  }

  /** If it fails, the last set stays. */
  async function adopt(name: string, text: Promise<string>): Promise<void> {
    try {
      const saved: Saved = { work: freshWork(await text), mode: "play", name, time: Date.now() };
      making.textContent = "";
      keep(saved);
      choose(saved);
    } catch (error) {
      if (error instanceof Cancelled && !error.isByUser) return;
      making.textContent = (error as Error).message + (set ? " The last set is still here." : "");
    }
  }

  function keep(saved: Saved): void {
    try {
      save(saved, false);
    } catch {
      tell("storage", "This browser would not save the set. Download it to keep it.");
    }
  }

  async function opened(original: string): Promise<string> {
    const { text, failure } = await watched(maker, "Reading", maker.call("open", original));
    if (failure !== null) throw new Error(`That did not open. ${failure.split("\n")[0]}`);
    return text;
  }

  const savedAs = (id: string | undefined): Saved | undefined => allSaved().find(({ work }) => work.id === id);

  offerChoices("set");
  // The set may have been edited since.
  app.on("mode", () => app.mode === "print" && choose(savedAs(set?.work.id ?? lastBookletId()) ?? set));
  choice.onchange = () => choose(savedAs(choice.value));
  byId("set-form").onsubmit = (event) => {
    event.preventDefault();
    const wishes = wishesOf("set", Number(valueOf("set-count")));
    const { count, grade, kind, size } = wishes;
    maker.cancel();
    making.textContent = "Making the puzzles…";
    const text = watched(maker, "Making puzzles", maker.call("generate", wishes));
    void adopt(`A set of ${count}: ${grade} ${titleOf(kind)} ${size}×${size}`, text);
  };
  const picker = byId<HTMLInputElement>("set-open");
  picker.onchange = () => {
    const file = picker.files?.[0];
    if (file) void adopt(file.name, textOf(file).then(opened));
    picker.value = "";
  };
  onClick("set-file", () => download(valueOf("set-title") || "puzzles", "puzzle", set?.work.text ?? "", "text/plain"));
  onClick("set-pdf", async () => {
    const [title, text] = [valueOf("set-title"), set?.work.text ?? ""];
    const pages = {
      text,
      index: null,
      title,
      isLetter: valueOf("set-paper") === "letter",
      hasAnswers: isChecked("set-answers"),
    };
    const bytes = await watched(printer, "Laying out the pages", printer.call("pdf", pages));
    download(title || "puzzles", "pdf", bytes, "application/pdf");
  });
}

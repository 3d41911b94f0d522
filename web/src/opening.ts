// The ways to a puzzle, besides the gallery: a link, the last work, a blank grid, a file, or pasted text.

import type { App } from "./app";
import type { Chosen } from "./calls";
import { button, byId, make, sentence, valueOf } from "./dom";
import { FIRST_EXAMPLE } from "./examples";
import { textOf } from "./files";
import { onClick, report, tell, watched, withdraw } from "./notices";
import { offerChoices } from "./offers";
import {
  type Mode,
  type Saved,
  Unopened,
  type Work,
  freshWork,
  fromFragment,
  load,
  savedIds,
  untouchedWork,
} from "./work";

/** Links become their text, and a grid of pencil marks a game. `failure` says why there is no puzzle to show. */
async function workOf(app: App, { text: original, index }: Chosen): Promise<{ work: Work; failure: string | null }> {
  const { text, isConverted, marks, failure } = await watched(app.quick, "Reading", app.quick.call("open", original));
  return { work: { ...freshWork(text, index), marks, ...(isConverted && { link: { original, text } }) }, failure };
}

/** What is damaged stays in its slot, since new work always takes a new one. */
function saved(id?: string): Saved | undefined {
  try {
    return load(id);
  } catch (error) {
    if (error instanceof Unopened)
      tell("saved", `Your saved work ${error.message}. It is kept, and the gallery offers it as a file.`);
    return undefined;
  }
}

function resume(app: App): void {
  const last = saved();
  app.open(last?.work ?? freshWork(FIRST_EXAMPLE), last?.mode ?? "play", last !== undefined);
}

function tellOfLink(error: unknown): void {
  tell(
    "link",
    `This link ${error instanceof Unopened ? error.message : "could not be opened"}. Ask for it again, whole.`,
  );
}

/** A link's work has a slot of its own, which only this entry of the browser's history remembers. */
async function follow(app: App): Promise<void> {
  const id = (history.state as { id?: string } | null)?.id;
  try {
    const { work: linked } = await workOf(app, await fromFragment(location.hash.slice(1)));
    const [earlier, hasOwn] = [id === undefined ? undefined : saved(id), saved() !== undefined];
    // An empty slot keeps its ID, under which a half-typed clue may wait.
    const work = earlier?.work ?? { ...linked, ...(id && !savedIds().includes(id) && { id }) };
    app.linked = { ...linked, id: work.id };
    history.replaceState({ id: work.id }, "");
    app.open(work, earlier?.mode ?? "play", false);
    const back = button("Back to my work", () => resume(app));
    if (hasOwn) tell("link", "This puzzle came from a link. Your own work is kept.", back);
  } catch (error) {
    resume(app);
    tellOfLink(error);
  }
}

export async function setUpOpening(app: App): Promise<void> {
  const [own, complaint] = [byId<HTMLDialogElement>("own"), byId("own-failure")];
  const open = (work: Work, mode: Mode): void => {
    document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
    withdraw("saved");
    const isUntouched = Object.keys(work.marks).length === 0 && work.index === 0;
    app.open((isUntouched && untouchedWork(work)) || work, mode, true);
  };
  const paste = async (pasted: string): Promise<void> => {
    if (pasted.trim() === "") return;
    const fragment = /^\S+#(v\d+\.\S*)$/.exec(pasted.trim())?.[1];
    const chosen = fragment ? await fromFragment(fragment).catch(tellOfLink) : { text: pasted, index: 0 };
    if (!chosen) return own.close();
    const { work, failure } = await workOf(app, chosen);
    if (failure === null) return open(work, "play");
    const mend = button("Open it to mend", () => open(work, "set"));
    if (own.open) complaint.replaceChildren(make("div", "note error", sentence("", failure), mend));
    else tell("error", `That did not open. ${failure.split("\n")[0]}`, mend);
  };

  offerChoices("own", true);
  onClick("open-own", () => {
    byId<HTMLTextAreaElement>("pasted").value = "";
    complaint.replaceChildren();
    own.showModal();
  });
  byId("pasted").oninput = () => complaint.replaceChildren();
  onClick("own-start", async () => {
    const blank = { kind: valueOf("own-kind"), size: Number(valueOf("own-size")) };
    const refuse = (error: Error): void => complaint.replaceChildren(sentence("note error", error.message));
    const text = await app.quick.call("blank", blank).catch(refuse);
    if (!text) return;
    open(freshWork(text), "enter");
    await app.whenRead();
    app.board.focusFirst();
  });
  onClick("own-read", () => paste(valueOf("pasted")));
  const picker = byId<HTMLInputElement>("own-file");
  const openFile = (file?: File): void => {
    own.close();
    if (file) textOf(file).then(paste).catch(report);
  };
  picker.onchange = () => {
    openFile(picker.files?.[0]);
    picker.value = "";
  };
  const onDrag = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "drop") openFile(event.dataTransfer.files[0]);
  };
  // Before the editor, which would take any bytes for UTF-8.
  (["dragover", "drop"] as const).forEach((type) => addEventListener(type, onDrag, { capture: true }));
  document.addEventListener("paste", ({ target, clipboardData }) => {
    if (!(target instanceof Element && target.closest("input, textarea, .cm-editor")))
      paste(clipboardData?.getData("text") ?? "").catch(report);
  });
  addEventListener("hashchange", () => location.hash.length > 1 && void follow(app));
  if (location.hash.length > 1) await follow(app);
  else resume(app);
}

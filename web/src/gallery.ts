// The gallery: a card for each kind, new puzzles, and the user's saved work.

import type { App } from "./app";
import { card } from "./cards";
import { button, byId, download, make } from "./dom";
import { Cancelled, Lane } from "./engine";
import { EXAMPLES, type Example } from "./examples";
import { onClick } from "./notices";
import { OFFERS, offerChoices, titleOf, wishesOf } from "./offers";
import { type Mode, type Saved, type Work, allSaved, forget, freshWork, rawSlot, savedIds, workIn } from "./work";

/** A bounded search may miss, and then mostly finds a puzzle from another seed. */
const MAX_TRIES = 3;

export function setUpGallery(app: App): void {
  const [dialog, status] = [byId<HTMLDialogElement>("gallery"), byId("new-status")];
  const [pictures, maker] = [new Lane(app.module), new Lane(app.module)];

  function open(work: Work, mode: Mode): void {
    dialog.close();
    app.open(work, mode, true);
  }

  /** It leads back to the game that was last played from it. */
  function exampleCard({ name, text, mode }: Example, saved: Saved[]): HTMLElement {
    const isOwn = ({ work }: Saved): boolean => work.card === name || (!work.card && work.text === text);
    const last = saved.find((it) => isOwn(it) && !it.name.endsWith(", before clearing"));
    const work = last?.work ?? { ...freshWork(text), card: name };
    return card(pictures, name, work, () => open(workIn(work.id) ?? work, last?.mode ?? mode));
  }

  function savedItem(id: string, ...content: HTMLElement[]): HTMLElement {
    const remove = (): unknown => confirm("Delete this puzzle for good?") && [forget(id), item.remove()];
    const item = make("li", "", ...content, button("Delete", remove, "quiet"));
    return item;
  }

  function savedCard({ work, mode, name, time }: Saved): HTMLElement {
    const when = new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const reopen = (): void => open(workIn(work.id) ?? work, mode === "print" ? "play" : mode);
    return savedItem(work.id, card(pictures, name, work, reopen), make("span", "help", when));
  }

  function show(): void {
    const [saved, kinds] = [allSaved(), byId<HTMLSelectElement>("new-kind")];
    const rescue = (id: string): HTMLElement =>
      button("Download work that would not open", () => download("saved", "json", rawSlot(id), "application/json"));
    const damaged = savedIds().filter((id) => !workIn(id));
    byId("saved").replaceChildren(...saved.map(savedCard), ...damaged.map((id) => savedItem(id, rescue(id))));
    byId("saved-part").hidden = !byId("saved").hasChildNodes();
    byId("cards").replaceChildren(...EXAMPLES.map((example) => exampleCard(example, saved)));
    const present = OFFERS.find(({ title }) => title === app.grid?.genre);
    if (present && present.kind !== kinds.value) {
      kinds.value = present.kind;
      kinds.dispatchEvent(new Event("change"));
    }
    status.textContent = "";
    dialog.showModal();
    dialog.scrollTop = 0;
  }

  async function makePuzzle(triesLeft = MAX_TRIES): Promise<void> {
    const wishes = wishesOf("new", 1);
    maker.cancel();
    status.textContent = "Making the puzzle… Close this to stop.";
    try {
      open({ ...freshWork(await maker.call("generate", wishes)), card: titleOf(wishes.kind) }, "play");
    } catch (error) {
      if (error instanceof Cancelled) return;
      if (triesLeft > 1) return makePuzzle(triesLeft - 1);
      status.textContent = (error as Error).message;
    }
  }

  offerChoices("new");
  onClick("open-gallery", show);
  onClick("another", show);
  byId("new-form").onsubmit = (event) => {
    event.preventDefault();
    void makePuzzle();
  };
  dialog.onclose = () => !dialog.open && [pictures, maker].forEach((lane) => lane.cancel());
}

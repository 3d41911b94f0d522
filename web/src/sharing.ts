// Links to the puzzle, and files of it.

import type { App } from "./app";
import { button, byId, download, make } from "./dom";
import { watched } from "./notices";
import { toFragment } from "./work";

export function setUpSharing(app: App): void {
  const [dialog, result, { asked }] = [byId<HTMLDialogElement>("share"), byId("shared"), app];

  function showLink(label: string, address: string, warnings: string[]): void {
    const field = Object.assign(make("input", ""), { value: address, readOnly: true, ariaLabel: label, id: "address" });
    const copy = async (): Promise<void> => {
      field.select();
      await navigator.clipboard.writeText(address);
      copier.textContent = "Copied";
    };
    const copier = button("Copy", () => copy().catch(() => (copier.textContent = "Press Ctrl-C")), "primary");
    result.replaceChildren(
      make("p", "", label),
      make("div", "row", field, copier),
      ...warnings.map((it) => make("p", "help", it)),
    );
  }

  async function showOwnLink(): Promise<void> {
    const warnings =
      location.protocol === "file:" ? ["This page is a file, so the link works only where that file is."] : [];
    showLink(
      "A link to this puzzle, without your progress",
      `${location.href.split("#")[0]}#${await toFragment(app.chosen)}`,
      warnings,
    );
  }

  const linkTo = (site: string, name: string) => async () => {
    const { address, warnings } = await asked.call("link", { ...app.chosen, site });
    showLink(`A link to ${name}`, address, warnings);
  };
  const pdf = (): Promise<BlobPart> =>
    asked.call("pdf", { ...app.chosen, title: "", isLetter: navigator.language === "en-US", hasAnswers: false });
  const actions: Record<string, () => Promise<void> | void> = {
    "to-link": showOwnLink,
    "to-sudokupad": linkTo("sudokupad", "SudokuPad"),
    "to-fpuzzles": linkTo("fpuzzles", "f-puzzles"),
    "to-svg": async () => download(app.name, "svg", await asked.call("svg", app.chosen), "image/svg+xml"),
    "to-pdf": async () => download(app.name, "pdf", await pdf(), "application/pdf"),
    "to-file": () => download(app.name, "puzzle", app.work.text, "text/plain"),
  };
  for (const [id, act] of Object.entries(actions)) {
    const fail = (error: Error): void => result.replaceChildren(make("p", "note error", error.message));
    byId(id).onclick = () => watched(asked, "Exporting; close this to stop", Promise.resolve(act())).catch(fail);
  }
  dialog.onclose = () => asked.cancel();
  byId("open-share").onclick = () => showOwnLink().then(() => dialog.showModal());
}

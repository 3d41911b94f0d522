// Links to the puzzle, and files of it.

import type { App } from "./app";
import type { Origin, Website } from "./calls";
import { button, byId, download, make, sentence } from "./dom";
import { Lane } from "./engine";
import { report, watched } from "./notices";
import { toFragment } from "./work";

const FPUZZLES = /^https?:\/\/(?:www\.)?f-puzzles\.com\/?\?(?:[^#]*&)?load=([^&#]+)/i;
const SUDOKUPAD =
  /^https?:\/\/(?:\w+\.)*(?:sudokupad\.(?:app|svencodes\.com)|cracking-?the-?cryptic\.(?:com|web\.app))\//i;
const PUZZLINK = /^https?:\/\/(?:puzz\.link|pzv\.jp)\//i;
const FPUZZLES_IN_SUDOKUPAD = /[/=]fpuz(?:zles)?([^?&#]+)/;

const UNKNOWN: Origin = { address: null, losses: ["It is not known whether that is the whole puzzle."] };

/** The link that was opened, whole, as a link to `site`. The two sites share one format. */
function originalAt(site: Website, address: string): string | undefined {
  if (site === "puzzlink") return PUZZLINK.test(address) ? address : undefined;
  const isSudokuPad = SUDOKUPAD.test(address);
  if (site === "sudokupad" ? isSudokuPad : FPUZZLES.test(address)) return address;
  const payload = (isSudokuPad ? FPUZZLES_IN_SUDOKUPAD : FPUZZLES).exec(address)?.[1];
  const start = site === "sudokupad" ? "https://sudokupad.app/fpuz" : "https://f-puzzles.com/?load=";
  return payload && start + payload.replace(/[+/=]/g, encodeURIComponent);
}

/** Says what is missing from all that is made of the puzzle as it was read. `which` is a subject with its verb. */
function lossNote(which: string, { address, losses }: Origin): HTMLElement[] {
  if (address === null && losses.length === 0) return [];
  const looks = address === null ? "" : ", without the original link’s colours, fog or drawings";
  const lead = make("p", "", `${which} only what gridwit read${looks}.`);
  return [make("div", losses.length > 0 ? "note error" : "note", lead, ...losses.map((it) => sentence("", it)))];
}

export function setUpSharing(app: App): void {
  const [dialog, result, lane] = [byId<HTMLDialogElement>("share"), byId("shared"), new Lane(app.module)];
  let origin = UNKNOWN;
  /** The link that the work began as, though it may have been changed since. */
  let firstAddress: string | null = null;

  function showLink(label: string, address: string, warnings: string[], notes: HTMLElement[] = []): void {
    const field = Object.assign(make("input", ""), { value: address, readOnly: true, ariaLabel: label, id: "address" });
    const copy = async (): Promise<void> => {
      field.select();
      await navigator.clipboard.writeText(address);
      copier.textContent = "Copied";
    };
    const copier = button("Copy", () => copy().catch(() => (copier.textContent = "Press Ctrl-C")), "primary");
    result.replaceChildren(
      make("p", "", label),
      ...notes,
      make("div", "row", field, copier),
      ...warnings.map((it) => make("p", "help", it)),
    );
  }

  async function showOwnLink(): Promise<void> {
    const warnings =
      location.protocol === "file:" ? ["This page is a file, so the link works only where that file is."] : [];
    showLink(
      "A link to this puzzle, without your progress",
      `${location.href.split("#")[0]}#${await toFragment(app.shared)}`,
      warnings,
    );
  }

  const linkTo = (site: Website, name: string) => async () => {
    const original = originalAt(site, origin.address ?? "");
    if (original) return showLink(`A link to ${name}, with all that the original link holds`, original, []);
    const { address, warnings } = await lane.call("link", { ...app.chosen, site });
    showLink(`A link to ${name}`, address, warnings, lossNote("This link has", origin));
  };
  const pdf = (): Promise<BlobPart> =>
    lane.call("pdf", { ...app.chosen, title: "", isLetter: navigator.language === "en-US", hasAnswers: false });
  const actions: Record<string, () => Promise<void> | void> = {
    "to-link": showOwnLink,
    "to-sudokupad": linkTo("sudokupad", "SudokuPad"),
    "to-fpuzzles": linkTo("fpuzzles", "f-puzzles"),
    "to-puzzlink": linkTo("puzzlink", "puzz.link"),
    "to-original": () => showLink("The link that this puzzle was opened from", firstAddress ?? "", []),
    "to-svg": async () => download(app.name, "svg", await lane.call("svg", app.chosen), "image/svg+xml"),
    "to-pdf": async () => download(app.name, "pdf", await pdf(), "application/pdf"),
    "to-file": () => download(app.name, "puzzle", app.shared.text, "text/plain"),
  };
  for (const [id, act] of Object.entries(actions)) {
    const fail = (error: Error): void => result.replaceChildren(sentence("note error", error.message));
    byId(id).onclick = () => watched(lane, "Exporting; close this to stop", Promise.resolve(act())).catch(fail);
  }
  dialog.onclose = () => lane.cancel();

  async function open(): Promise<void> {
    await app.settle();
    // The text must stay within reach even where the engine fails on it.
    const originOf = (text: string): Promise<Origin> =>
      watched(lane, "Reading", lane.call("origin", { ...app.chosen, text })).catch(() => UNKNOWN);
    origin = await originOf(app.shared.text);
    const { link } = app.work;
    firstAddress = origin.address ?? (link ? (await originOf(link.original)).address : null);
    byId("origin").replaceChildren(...lossNote("The PDF and the SVG have", origin));
    byId("to-original").hidden = firstAddress === null;
    await showOwnLink();
    dialog.showModal();
  }

  byId("open-share").onclick = () => open().catch(report);
}

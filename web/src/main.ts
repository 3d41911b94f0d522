// Starts the engine, and joins the parts of the page.

import { App } from "./app";
import { setUpBooklet } from "./booklet";
import { byId, make } from "./dom";
import { setUpDrawing } from "./drawing";
import { loadEngine } from "./engine";
import { setUpGallery } from "./gallery";
import { say, tell, withdraw } from "./notices";
import { setUpOpening } from "./opening";
import { setUpPlay } from "./play";
import { showPreview } from "./preview";
import { setUpSetting } from "./setting";
import { setUpSharing } from "./sharing";
import { setUpVerdict } from "./verdict";
import { setUpWatching } from "./watching";
import { MODES, turnedTo } from "./work";

function setUpHeading(app: App): void {
  app.on("text", () => byId("paper").classList.add("stale"));
  app.on("view", () => {
    const { starts = [], index = 0, grid } = app.view ?? {};
    app.board.show(app.grid);
    byId("paper").className = grid ? "" : "stale outdated";
    byId("title").textContent = app.name;
    byId("author").textContent = app.grid?.author ? `by ${app.grid.author}` : "";
    document.title = `${app.name} · gridwit`;
    byId("rules").replaceChildren(...(app.grid?.rules ?? []).map((rule) => make("p", "", rule)));
    document.body.classList.toggle("gridless", !app.grid);
    byId("to-text").hidden = Boolean(grid);
    byId("pager").hidden = starts.length < 2;
    byId("which").textContent = `${index + 1} of ${starts.length}`;
    for (const [id, to] of [
      ["previous", index - 1],
      ["next", index + 1],
    ] as const) {
      Object.assign(byId(id), {
        disabled: !(to in starts),
        onclick: () => app.change(turnedTo({ ...app.work, index }, to)),
      });
    }
  });
}

function setUpModes(app: App): void {
  MODES.forEach((mode) => (byId(`mode-${mode}`).onclick = () => app.setMode(mode)));
  byId("to-text").onclick = () => app.setMode("set");
  app.on("mode", () => {
    document.body.dataset.mode = app.mode;
    MODES.forEach((mode) => (byId(`mode-${mode}`).ariaPressed = String(mode === app.mode)));
  });
}

function setUpUndo(app: App): void {
  byId("undo").onclick = () => app.undo();
  byId("redo").onclick = () => app.redo();
  const offer = (): void => {
    byId<HTMLButtonElement>("undo").disabled = app.trail.past.length === 0 && !app.solution;
    byId<HTMLButtonElement>("redo").disabled = app.trail.future.length === 0;
  };
  app.on("work", offer);
  app.on("mode", offer);
  addEventListener("keydown", (event) => {
    const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
    const isHidden = app.mode === "print" || document.querySelector("dialog[open]");
    if ((key !== "z" && key !== "y") || isHidden || (event.target as Element).closest("input")) return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) app.redo();
    else app.undo();
  });
}

/** A message goes when its cause does. */
function setUpTidying(app: App): void {
  app.on("work", () => say(""));
  app.on("mode", () => say(""));
  app.on("text", () => ["error", "refusal", "link"].forEach(withdraw));
  app.on("opened", () => ["error", "refusal", "link", "copy"].forEach(withdraw));
  app.on("mode", () => withdraw("error"));
}

async function start(): Promise<void> {
  showPreview();
  const app = new App(await loadEngine());
  [
    setUpTidying,
    setUpHeading,
    setUpModes,
    setUpUndo,
    setUpVerdict,
    setUpWatching,
    setUpPlay,
    setUpDrawing,
    setUpSetting,
    setUpBooklet,
    setUpSharing,
    setUpGallery,
  ].forEach((setUp) => setUp(app));
  await setUpOpening(app);
}

start().catch((error: unknown) => tell("start", `gridwit could not start in this browser (${String(error)}).`));

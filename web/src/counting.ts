// An exact count, which may take long. It has a worker of its own, and stands until the puzzle changes.

import type { App } from "./app";
import { byId } from "./dom";
import { Lane } from "./engine";
import { onClick, watched } from "./notices";

export class Counter {
  private readonly lane: Lane;
  /** The puzzle that is being counted, or has been. */
  private identity?: string;
  private count?: string;

  constructor(private readonly app: App) {
    this.lane = new Lane(app.module);
    onClick("count-all", () => this.run());
    app.on("view", () => {
      // A text is often broken for a moment while it is typed.
      if (!app.view?.grid || app.view.grid.identity === this.identity) return;
      this.lane.cancel();
      this.identity = this.count = undefined;
    });
  }

  /** False if there is no count to show. */
  show(): boolean {
    if (this.count === undefined || this.app.view?.grid?.identity !== this.identity) return false;
    byId("count").textContent = `Solutions: exactly ${this.count}`;
    byId("count-all").hidden = true;
    return true;
  }

  private async run(): Promise<void> {
    this.lane.cancel();
    this.identity = this.app.view?.grid?.identity;
    this.count = await watched(this.lane, "Counting", this.lane.call("count", this.app.chosen));
    this.show();
  }
}

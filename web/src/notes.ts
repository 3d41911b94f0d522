import type { App } from "./app";
import type { Note } from "./calls";
import { button, make, sentence } from "./dom";

/** Pointing at it shows its own cells among those of the others. */
export function noteElement(app: App, { isError, message, help, line, places, slips, fix }: Note): HTMLElement {
  const place = line !== null && (app.mode === "set" || !app.view?.grid) && make("span", "line", `Line ${line}: `);
  const mend = fix && button(fix.title, () => app.change({ text: fix.text }), isError ? "primary" : "");
  const text = sentence("", message);
  if (place) text.prepend(place);
  const element = make("div", isError ? "note error" : "note", text, help && sentence("help", help), mend);
  const point = (isOn: boolean) => () =>
    app.board.paint("note", isOn ? { tints: { pointed: places, slip: slips } } : undefined);
  ["pointerenter", "focusin"].forEach((type) => element.addEventListener(type, point(true)));
  ["pointerleave", "focusout"].forEach((type) => element.addEventListener(type, point(false)));
  return element;
}

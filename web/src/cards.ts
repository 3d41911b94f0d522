// A button with a puzzle's picture.

import type { Chosen, Values } from "./calls";
import { button, imageUrl, make } from "./dom";
import type { Lane } from "./engine";
import { DARKNESS } from "./theme";

/** A text that is no puzzle keeps an empty frame. */
export function card(lane: Lane, name: string, shown: Chosen & { values?: Values }, open: () => void): HTMLElement {
  const [element, image] = [button(name, open, "card"), Object.assign(make("img", ""), { alt: "" })];
  element.prepend(image);
  const { text, index, values: entries = {} } = shown;
  lane.call("picture", { text, index, entries, isDark: DARKNESS.matches }).then(
    (svg) => (image.src = imageUrl(svg)),
    () => undefined,
  );
  return element;
}

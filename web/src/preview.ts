// A picture for the moments before the engine has started: the one last seen, or on a first visit the example's.

import { byId, imageUrl } from "./dom";
import { DARKNESS } from "./theme";

const KEY = "gridwit.preview";
const MAX_CHARACTERS = 300_000;

export function showPreview(): void {
  const [preview, picture] = [byId<HTMLImageElement>("preview"), byId<HTMLImageElement>("picture")];
  const theme = (): "dark" | "light" => (DARKNESS.matches ? "dark" : "light");
  try {
    const kept = localStorage.getItem(`${KEY}.${theme()}`);
    const isFirst = localStorage.getItem("gridwit.current") === null;
    const address = isFirst ? imageUrl(FIRST_PICTURES[theme()]) : kept;
    if (address && location.hash === "") Object.assign(preview, { src: address, hidden: false });
  } catch {
    // Storage is switched off, which saving reports.
  }
  addEventListener("pagehide", () => {
    try {
      ["light", "dark"].forEach((it) => localStorage.removeItem(`${KEY}.${it}`));
      if (location.hash === "" && picture.src.length < MAX_CHARACTERS)
        localStorage.setItem(`${KEY}.${theme()}`, picture.src);
    } catch {
      // The page does as well without it.
    }
  });
}

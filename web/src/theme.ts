// The engine draws for a light ground or a dark one, so the page must know which it has.

export const DARKNESS = matchMedia("(prefers-color-scheme: dark)");

// Text reaches the page only as text nodes and attributes, never as markup.

export function byId<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string | null | undefined | false)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children.filter((child): child is Node | string => Boolean(child)));
  return element;
}

export function button(label: string, act: () => unknown, className = ""): HTMLButtonElement {
  return Object.assign(make("button", className, label), { type: "button", onclick: act });
}

export function valueOf(id: string): string {
  return byId<HTMLInputElement>(id).value;
}

export function isChecked(id: string): boolean {
  return byId<HTMLInputElement>(id).checked;
}

/** As an image, a picture can run nothing. */
export function imageUrl(svg: string): string {
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

export function download(title: string | null | undefined, extension: string, content: BlobPart, type: string): void {
  const stem =
    title
      ?.replace(/[^\p{L}\p{N}]+/gu, "-")
      .replace(/^-|-$/g, "")
      .slice(0, 60) || "puzzle";
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(make("a", ""), { href, download: `${stem}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The engine's sentences quote the puzzle's text between backticks. */
export function sentence(className: string, text: string): HTMLElement {
  return make(
    "p",
    className,
    ...text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? make("code", "", part) : part)),
  );
}

/** On a phone, what a button brings up may lie below the screen. The grid stays in sight above it. */
export function reveal(element: Element | null): void {
  element?.scrollIntoView({ block: "nearest" });
}

// The picture of the puzzle that the cursor is in.

import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";

interface Picture {
  svg: string;
  rules: string[];
}

function escaped(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${String(character.charCodeAt(0))};`);
}

/** The page runs no script, and has the SVG only as an image, so nothing in a puzzle can act. */
function page(picture: Picture | null, isStale: boolean): string {
  const image = picture && Buffer.from(picture.svg).toString("base64");
  const rules = picture?.rules.map((rule) => `<p>${escaped(rule)}</p>`).join("") ?? "";
  return `<!DOCTYPE html>
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
    <style>
      img { display: block; box-sizing: border-box; width: min(100%, 75vh); margin: 1em auto; padding: 1em; background: white }
      .stale img { opacity: 0.35 }
    </style>
    <body class="${isStale ? "stale" : ""}">
      ${isStale ? "<p><b>The text has no well-formed puzzle here, so this is out of date.</b></p>" : ""}
      ${image ? `<img alt="The puzzle's grid" src="data:image/svg+xml;base64,${image}">` : ""}${rules}
    </body>`;
}

export class PicturePanel {
  private panel?: vscode.WebviewPanel;
  private last: Picture | null = null;
  private requests = 0;

  constructor(private readonly client: LanguageClient) {}

  async show(): Promise<void> {
    const place = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
    if (!this.panel) {
      this.panel = vscode.window.createWebviewPanel("gridwit.picture", "Picture", place);
      this.panel.onDidDispose(() => (this.panel = undefined));
    }
    this.panel.reveal(place.viewColumn, place.preserveFocus);
    await this.update();
  }

  async update(): Promise<void> {
    const editor = vscode.window.activeTextEditor;
    if (!this.panel || editor?.document.languageId !== "gridwit") return;
    const request = ++this.requests;
    const params = this.client.code2ProtocolConverter.asTextDocumentPositionParams(
      editor.document,
      editor.selection.active,
    );
    const picture = await this.client.sendRequest<Picture | null>("gridwit/picture", params).catch(() => null);
    if (request === this.requests) this.draw(picture);
  }

  private draw(picture: Picture | null): void {
    this.last = picture ?? this.last;
    if (this.panel) this.panel.webview.html = page(this.last, picture === null);
  }
}

// The setter's text, in CodeMirror.

import {
  type CompletionContext,
  type CompletionResult,
  acceptCompletion,
  autocompletion,
  moveCompletionSelection,
} from "@codemirror/autocomplete";
import { defaultKeymap } from "@codemirror/commands";
import { type Diagnostic, lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import {
  Annotation,
  type ChangeSpec,
  type Extension,
  StateEffect,
  StateField,
  type StateEffectType,
} from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  type Tooltip,
  hoverTooltip,
  keymap,
  lineNumbers,
} from "@codemirror/view";

import type { EditorDiagnostic, Position, SymbolPlace, TextEdit, TextPlace, TextRange } from "./calls";
import { make } from "./dom";
import { LanguageClient, URI } from "./language";

/** In the order of the server's legend. */
const TOKEN_CLASSES = ["comment", "string", "number", "cell", "operator", "keyword", "function"];
/** Marks a change that the page already has. */
const fromOutside = Annotation.define<boolean>();
const [setColours, setPointed] = [StateEffect.define<DecorationSet>(), StateEffect.define<DecorationSet>()];

function decorations(effect: StateEffectType<DecorationSet>): Extension {
  return StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update: (old, { effects, changes }) =>
      effects.reduce((set, it) => (it.is(effect) ? it.value : set), old.map(changes)),
    provide: (field) => EditorView.decorations.from(field),
  });
}

export interface Hooks {
  onChange(text: string, isTyping: boolean): void;
  onPoint(place: TextPlace, isCursor: boolean): void;
}

export class Editor {
  private readonly view: EditorView;
  private readonly client: LanguageClient;

  constructor(parent: HTMLElement, module: WebAssembly.Module, hooks: Hooks) {
    this.client = new LanguageClient(module, (reports) => void this.showReports(reports));
    const point = (offset: number, isCursor: boolean): void => {
      const line = this.view.state.doc.lineAt(offset);
      hooks.onPoint({ line: line.number, column: [...line.text.slice(0, offset - line.from)].length + 1 }, isCursor);
    };
    const extensions = [
      [lineNumbers(), lintGutter(), decorations(setColours), decorations(setPointed)],
      // Enter takes a completion only once one has been chosen.
      autocompletion({ override: [(context) => this.complete(context)], icons: false, selectOnOpen: false }),
      hoverTooltip((_, offset) => this.hover(offset), { hideOnChange: true }),
      keymap.of([
        {
          key: "Tab",
          run: (view) => acceptCompletion(view) || (moveCompletionSelection(true)(view) && acceptCompletion(view)),
        },
        { key: "F12", run: () => Boolean(this.goToDefinition()) },
        ...lintKeymap,
        ...defaultKeymap,
      ]),
      EditorView.contentAttributes.of({ "aria-label": "The puzzle’s text" }),
      EditorView.domEventHandlers({ mousemove: (event, view) => point(view.posAtCoords(event, false), false) }),
      EditorView.updateListener.of(({ docChanged, selectionSet, state, transactions }) => {
        const isOwn = !transactions.some((it) => it.annotation(fromOutside));
        if (docChanged) void this.recolour();
        if (docChanged && isOwn)
          hooks.onChange(
            state.doc.toString(),
            transactions.some((it) => it.isUserEvent("input") || it.isUserEvent("delete")),
          );
        if (selectionSet && isOwn) point(state.selection.main.head, true);
      }),
    ];
    this.view = new EditorView({ parent, extensions });
    this.client.update("");
  }

  /** Changes only what differs, so that the cursor stays. */
  setText(text: string): void {
    const [old, next] = [this.view.state.doc.toString(), text.replace(/\r\n?/g, "\n")];
    if (old === next) return;
    let [from, tail] = [0, 0];
    while (from < old.length && old[from] === next[from]) from++;
    while (from + tail < Math.min(old.length, next.length) && old.at(-1 - tail) === next.at(-1 - tail)) tail++;
    const changes = { from, to: old.length - tail, insert: next.slice(from, next.length - tail) };
    this.view.dispatch({ changes, annotations: fromOutside.of(true) });
  }

  /** Marks some whole lines and some symbols, and perhaps brings the first into view. */
  mark(lines: number[], places: SymbolPlace[], isShown: boolean): void {
    const { doc } = this.view.state;
    const at = (line: number, column: number): number => this.offset({ line: line - 1, character: column - 1 });
    const marks = [
      ...lines
        .filter((line) => line <= doc.lines)
        .map((line) => Decoration.line({ class: "pointed" }).range(at(line, 1))),
      ...places.flatMap(({ line, column, endColumn }) =>
        at(line, column) < at(line, endColumn)
          ? [Decoration.mark({ class: "pointed" }).range(at(line, column), at(line, endColumn))]
          : [],
      ),
    ];
    this.view.dispatch({ effects: setPointed.of(Decoration.set(marks, true)) });
    // Only the editor scrolls, for the page would move the grid from under the finger.
    const [scroller, top] = [this.view.scrollDOM, marks[0] && this.view.lineBlockAt(marks[0].from).top];
    if (
      isShown &&
      top !== undefined &&
      (top < scroller.scrollTop || top > scroller.scrollTop + scroller.clientHeight - 40)
    ) {
      scroller.scrollTop = top - scroller.clientHeight / 2;
    }
  }

  async tidy(): Promise<void> {
    this.view.dispatch({ changes: this.changes((await this.client.ask("formatting")) ?? []) });
  }

  private offset({ line, character }: Position): number {
    const { doc } = this.view.state;
    return line < doc.lines ? Math.min(doc.line(line + 1).from + character, doc.line(line + 1).to) : doc.length;
  }

  private span({ start, end }: TextRange): { from: number; to: number } {
    return { from: this.offset(start), to: this.offset(end) };
  }

  private position(offset: number): { position: Position } {
    const line = this.view.state.doc.lineAt(offset);
    return { position: { line: line.number - 1, character: offset - line.from } };
  }

  private changes(edits: TextEdit[]): ChangeSpec {
    return edits.map(({ range, newText }) => ({ ...this.span(range), insert: newText }));
  }

  private async recolour(): Promise<void> {
    this.client.update(this.view.state.doc.toString());
    const data = (await this.client.ask("semanticTokens/full"))?.data ?? [];
    const marks: ReturnType<Decoration["range"]>[] = [];
    for (let [index, line, character] = [0, 0, 0]; index < data.length; index += 5) {
      const [down = 0, right = 0, length = 0, type = 0] = data.slice(index, index + 4);
      [line, character] = [line + down, down > 0 ? right : character + right];
      const from = this.offset({ line, character });
      marks.push(Decoration.mark({ class: `token-${TOKEN_CLASSES[type]}` }).range(from, from + length));
    }
    if (marks.length > 0) this.view.dispatch({ effects: setColours.of(Decoration.set(marks)) });
  }

  private async showReports(reports: EditorDiagnostic[]): Promise<void> {
    const { doc } = this.view.state;
    const fixes = await this.client.ask("codeAction", {
      range: { start: { line: 0, character: 0 }, end: { line: doc.lines, character: 0 } },
    });
    if (!fixes) return;
    const shown = (report: EditorDiagnostic): Diagnostic => ({
      ...this.span(report.range),
      severity: report.severity === 1 ? "error" : report.severity === 2 ? "warning" : "info",
      message: report.message,
      actions: fixes
        .filter((fix) => JSON.stringify(fix.diagnostics[0]) === JSON.stringify(report))
        .map(({ title, edit }) => ({
          name: title,
          apply: (view) => view.state.doc === doc && view.dispatch({ changes: this.changes(edit.changes[URI] ?? []) }),
        })),
    });
    this.view.dispatch(setDiagnostics(this.view.state, reports.map(shown)));
  }

  private async complete(context: CompletionContext): Promise<CompletionResult | null> {
    if (!context.explicit && !context.matchBefore(/[a-z][a-z_-]+/i)) return null;
    const items = (await this.client.ask("completion", this.position(context.pos))) ?? [];
    const options = items.map(({ label, documentation }) => ({ label, info: documentation || undefined }));
    return items[0] ? { from: this.offset(items[0].textEdit.range.start), options, validFor: /^[a-z_-]*$/i } : null;
  }

  private async hover(offset: number): Promise<Tooltip | null> {
    const found = await this.client.ask("hover", this.position(offset));
    return (
      found && {
        pos: this.span(found.range).from,
        end: this.span(found.range).to,
        create: () => ({ dom: make("div", "hover", found.contents.value) }),
      }
    );
  }

  private async goToDefinition(): Promise<void> {
    const found = await this.client.ask("definition", this.position(this.view.state.selection.main.head));
    if (found) this.view.dispatch({ selection: { anchor: this.offset(found.range.start) }, scrollIntoView: true });
  }
}

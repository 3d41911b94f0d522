// What passes between the page and its workers. The types of the JSON are generated from the Rust.

import type * as Schema from "../generated/schema";

export type * from "../generated/schema";

/** A row and a column, from 0. */
export type Cell = [row: number, column: number];
/** A value at a place, which goes by its key. */
export type Candidate = [key: string, value: number];
/** A value for each of some keys. */
export type Values = Record<string, number>;

/** `roomNumbers` has the printed ones, where the player may write more. */
export type Grid = Schema.Grid & { roomNumbers?: Values };

/** The one call whose output is no JSON. */
type PdfCall = { name: "pdf"; input: Schema.Pages };
type PdfOutput = { name: "pdf"; output: Uint8Array<ArrayBuffer> };

export type Inputs = { [Call in Schema.Call | PdfCall as Call["name"]]: Call["input"] };
export type Outputs = { [Output in Schema.Output | PdfOutput as Output["name"]]: Output["output"] };

export type ToWorker = { module: WebAssembly.Module } | { name: keyof Inputs; input: unknown } | { lsp: unknown };
export type FromWorker =
  | { result: unknown }
  | { error: string }
  | { crash: string }
  | { progress: string }
  | { warning: string }
  | { lsp: unknown[] };

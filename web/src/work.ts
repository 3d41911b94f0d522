// A piece of work, and the stored forms of it. Every later release must open each version.

import { fromBase64, through, toBase64 } from "./bytes";
import type { Cell, Chosen } from "./calls";

export const MODES = ["play", "enter", "set", "print"] as const;
export type Mode = (typeof MODES)[number];

/** What the player has written and pencilled, by the key of each place. */
export interface Entries {
  values: Record<string, number>;
  marks: Record<string, number[]>;
}

export interface Work extends Chosen, Entries {
  /** It names the work's own slot in storage. */
  id: string;
  /** The entries in the text's other puzzles, by index. */
  others: Record<number, Entries>;
  /** The name of the gallery's card that leads back to it. */
  card?: string;
  /** What was opened, if that had links, and the text that it became. */
  link?: { original: string; text: string };
}

export interface Saved {
  work: Work;
  mode: Mode;
  name: string;
  time: number;
}

/** A clue that is typed, but not yet in the text. */
export interface Draft {
  index: number;
  cells: Cell[];
  typed: string;
  corner?: Cell;
}

const WORK_VERSION = 2;
const LINK_VERSION = 1;
const SLOT = "gridwit.work.";
const CURRENT = "gridwit.current";
const DRAFTS = "gridwit.typed.";
const BOOKLET = "gridwit.booklet";
const MAX_LINKED_BYTES = 16 << 20;

/** What cannot be opened. Its message goes after "This link" or "Your saved work". */
export class Unopened extends Error {}

export function freshId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

export function freshWork(text: string, index = 0): Work {
  return { id: freshId(), text, index, values: {}, marks: {}, others: {} };
}

/** The same work, on another puzzle of its text. */
export function turnedTo(work: Work, index: number): Work {
  const { values, marks } = work;
  const { [index]: entries = { values: {}, marks: {} }, ...others } = {
    ...work.others,
    [work.index]: { values, marks },
  };
  return { ...work, ...entries, index, others };
}

function checkVersion(version: unknown, latest: number): void {
  if (Number(version) > latest) throw new Unopened("comes from a later version of gridwit");
  if (!isIndex(version) || version === 0) throw new Unopened("is damaged");
}

function isIndex(value: unknown): value is number {
  return Number.isInteger(value) && Number(value) >= 0 && Number(value) < 2 ** 31;
}

function isByKey(record: unknown, isRight: (entry: unknown) => boolean): boolean {
  const isEntry = ([key, entry]: [string, unknown]): boolean => /^(.+:)?\d{1,3},\d{1,3}$/.test(key) && isRight(entry);
  return typeof record === "object" && record !== null && Object.entries(record).every(isEntry);
}

function isEntries(entries: unknown): boolean {
  const { values, marks } = { ...(entries as Partial<Entries>) };
  return (
    isByKey(values, Number.isSafeInteger) && isByKey(marks, (it) => Array.isArray(it) && it.every(Number.isSafeInteger))
  );
}

function parsed(json: string): Record<string, unknown> {
  try {
    return { ...(JSON.parse(json) as object) };
  } catch {
    throw new Unopened("is damaged");
  }
}

export function save({ work: { id, ...work }, ...rest }: Saved, isCurrent: boolean): void {
  localStorage.setItem(SLOT + id, JSON.stringify({ version: WORK_VERSION, ...work, ...rest }));
  if (isCurrent) localStorage.setItem(CURRENT, id);
}

/** Undefined if there is no such slot. */
export function load(id: string | null = localStorage.getItem(CURRENT)): Saved | undefined {
  const json = id === null ? null : localStorage.getItem(SLOT + id);
  if (json === null) return undefined;
  const { version, text, index, values, marks, others, card, link, mode, name, time } = parsed(json);
  // Version 2 only added to version 1.
  checkVersion(version, WORK_VERSION);
  const hasEntries =
    others instanceof Object && [{ values, marks }, ...(Object.values(others) as unknown[])].every(isEntries);
  if (typeof text !== "string" || !isIndex(index) || !hasEntries) throw new Unopened("is damaged");
  const work = { id, text, index, values, marks, others } as Work;
  const { original, text: converted } = { ...(link as Work["link"]) };
  if (typeof card === "string") work.card = card;
  if (typeof original === "string" && typeof converted === "string") work.link = { original, text: converted };
  return { work, mode: MODES.find((it) => it === mode) ?? "play", name: String(name), time: Number(time) };
}

/** A set is stored as work like any other. This notes which one the booklet's form shows. */
export function chooseBooklet(id: string): void {
  try {
    localStorage.setItem(BOOKLET, id);
  } catch {
    // Saving the set reports it.
  }
}

export function lastBookletId(): string | undefined {
  return savedIds().length > 0 ? (localStorage.getItem(BOOKLET) ?? undefined) : undefined;
}

/** All that opens, from the latest. */
export function allSaved(): Saved[] {
  const opened = (id: string): Saved[] => (workIn(id) ? [load(id) as Saved] : []);
  return savedIds()
    .flatMap(opened)
    .sort((one, other) => other.time - one.time);
}

export function savedIds(): string[] {
  try {
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(SLOT) ? [key.slice(SLOT.length)] : []));
  } catch {
    // Storage is switched off, which saving reports.
    return [];
  }
}

export function rawSlot(id: string): string {
  return localStorage.getItem(SLOT + id) ?? "";
}

export function forget(id: string): void {
  [SLOT, DRAFTS].forEach((prefix) => localStorage.removeItem(prefix + id));
}

export function saveDrafts(id: string, drafts: Draft[]): void {
  try {
    if (drafts.length > 0) localStorage.setItem(DRAFTS + id, JSON.stringify(drafts));
    else localStorage.removeItem(DRAFTS + id);
  } catch {
    // Saving the work reports it.
  }
}

export function loadDrafts(id: string): Draft[] {
  try {
    const drafts = JSON.parse(localStorage.getItem(DRAFTS + id) ?? "[]") as Draft[];
    return drafts.filter(
      ({ index, cells, typed }) => isIndex(index) && Array.isArray(cells) && typeof typed === "string",
    );
  } catch {
    return [];
  }
}

/** `v1.` and then the text and the index as JSON, deflated with a checksum, in URL-safe base64. */
export async function toFragment({ text, index }: Chosen): Promise<string> {
  const packed = await through(JSON.stringify({ text, index }), new CompressionStream("deflate"));
  return `v${LINK_VERSION}.${toBase64(new Uint8Array(packed)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

export async function fromFragment(fragment: string): Promise<Chosen> {
  const [, version, payload = ""] = /^v(\d+)\.([\w-]*)/.exec(fragment) ?? [];
  checkVersion(Number(version), LINK_VERSION);
  const unpacked = async (): Promise<string> => {
    const packed = fromBase64(payload.replaceAll("-", "+").replaceAll("_", "/"));
    return new TextDecoder().decode(await through(packed, new DecompressionStream("deflate"), MAX_LINKED_BYTES));
  };
  const { text, index } = parsed(await unpacked().catch(() => ""));
  if (typeof text !== "string" || !isIndex(index)) throw new Unopened("is damaged");
  return { text, index };
}

/** Undefined if the slot is empty or will not open. */
export function workIn(id: string): Work | undefined {
  try {
    return load(id)?.work;
  } catch {
    return undefined;
  }
}

/** Stored work on the same text with nothing filled in, so that opening a puzzle twice does not keep it twice. */
export function untouchedWork({ text, link }: Work): Work | undefined {
  const isUntouched = (work?: Work): boolean =>
    work?.text === text &&
    work.link?.original === link?.original &&
    work.index === 0 &&
    Object.keys({ ...work.values, ...work.marks, ...work.others }).length === 0;
  return savedIds().map(workIn).find(isUntouched);
}

/** Hears the ID of each piece of work that another tab stores. */
export function onStoredElsewhere(hear: (id: string) => void): void {
  addEventListener("storage", ({ key }) => key?.startsWith(SLOT) && hear(key.slice(SLOT.length)));
}

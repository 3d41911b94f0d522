// Writes src/offers.json: the sizes and grades at which each kind is made soon enough to wait for.
// Run `npm run offers` on a quiet machine, after `cargo build --release`. Name kinds to measure only those.

import { execFile } from "node:child_process";
import { existsSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";

const BINARY = process.env.GRIDWIT ?? "../target/release/gridwit";
const TABLE = "src/offers.json";
/** So many must each be made in so many seconds. The page takes about twice as long. */
const [TRIES, SECONDS] = [3, 2.5];
const BASIC_GRADES = ["easy", "medium", "hard"];
const ALL_GRADES = ["beginner", ...BASIC_GRADES, "expert"];

interface Kind {
  kind: string;
  title: string;
  usualSize: number;
  startsBlank: boolean;
  sizes: number[];
  grades: string[];
}

const LATIN_SIZES = [3, 4, 5, 6, 7, 8, 9, 10, 12];
const SIZES: Record<string, number[]> = {
  binairo: [6, 8, 10],
  doppelblock: [5, 6, 7],
  "end-view": [4, 5, 6],
  hidato: [5, 6, 8],
  kakuro: [6, 8, 10],
  mathrax: [5, 6, 7],
  nonogram: [5, 10, 15],
  samurai: [21],
  str8ts: [5, 6, 9],
};

function variety(kind: string, title: string, usualSize: number, sizes: number[]): Kind {
  return { kind, title, usualSize, startsBlank: kind !== "jigsaw", sizes, grades: ALL_GRADES };
}

function libraryKind(kind: string): Kind {
  const title = /^title "(.*)"$/m.exec(readFileSync(`../puzzles/kinds/${kind}.puzzle`, "utf8"))?.[1] ?? kind;
  const rules = readFileSync(`../library/${kind}.rules`, "utf8");
  const startsBlank = !/^vary (holes|regions|rectangles|map|fleet|values)/m.test(rules);
  const sizes = SIZES[kind] ?? [5, 7, 10];
  return { kind, title, usualSize: sizes[1] ?? 0, startsBlank, sizes, grades: BASIC_GRADES };
}

function isMade(kind: string, size: number, grade: string): Promise<boolean> {
  const wish = grade === "beginner" ? "--beginner" : `--difficulty ${grade}`;
  const command = `generate ${kind} --size ${size} ${wish} --count ${TRIES} --timeout ${SECONDS} --seed 1 --threads 1`;
  return new Promise((resolve) => execFile(BINARY, command.split(" "), (error) => resolve(error === null)));
}

async function measured({ sizes, grades, usualSize, ...rest }: Kind): Promise<{ kind: string }> {
  const gradesBySize: Record<number, string[]> = {};
  for (const size of sizes)
    for (const grade of grades) if (await isMade(rest.kind, size, grade)) (gradesBySize[size] ??= []).push(grade);
  const [first] = Object.keys(gradesBySize).map(Number);
  if (first === undefined) throw new Error(`no ${rest.kind} is made in time`);
  const offer = { ...rest, usualSize: usualSize in gradesBySize ? usualSize : first, gradesBySize };
  console.log(rest.kind, JSON.stringify(gradesBySize));
  return offer;
}

const kinds = [
  variety("kenken", "KenKen", 6, LATIN_SIZES),
  variety("sudoku", "Sudoku", 9, [4, 6, 8, 9, 10, 12, 16]),
  variety("killer", "Killer Sudoku", 9, [4, 6, 8, 9]),
  variety("jigsaw", "Jigsaw Sudoku", 9, [4, 5, 6, 7, 8, 9]),
  variety("futoshiki", "Futoshiki", 6, LATIN_SIZES),
  ...readdirSync("../puzzles/kinds").map((name) => libraryKind(name.replace(".puzzle", ""))),
];
const earlier = existsSync(TABLE) ? (JSON.parse(readFileSync(TABLE, "utf8")) as { kind: string }[]) : [];
const offers = new Map(earlier.map((offer) => [offer.kind, offer]));
const named = process.argv.slice(2);
const queue = kinds.filter(({ kind }) => named.length === 0 || named.includes(kind)).values();
const work = async (): Promise<void> => {
  for (const kind of queue) await measured(kind).then((offer) => offers.set(kind.kind, offer), console.error);
};
await Promise.all(Array.from({ length: availableParallelism() }, work));
const lines = kinds.flatMap(({ kind }) => (offers.has(kind) ? [JSON.stringify(offers.get(kind))] : []));
writeFileSync(TABLE, `[\n${lines.join(",\n")}\n]\n`);

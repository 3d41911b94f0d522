// Keeps a form's lists of sizes and grades in step with its kind. `npm run offers` measures which there are.

import type { Difficulty, Wishes } from "./calls";
import { byId, valueOf } from "./dom";
import table from "./offers.json";

interface Offer {
  kind: string;
  title: string;
  usualSize: number;
  /** Whether all that its puzzles have can be entered on the grid. */
  startsBlank: boolean;
  gradesBySize: Partial<Record<string, string[]>>;
}

export const OFFERS: Offer[] = table;
const BLANK_SIZES = [4, 5, 6, 7, 8, 9, 10, 12, 15, 20];

/** The choice stays if it can, and is otherwise the `usual` one. */
function fill(id: string, options: [value: string, label: string][], usual: string, isKept = true): void {
  const has = (wanted: string): boolean => options.some(([value]) => value === wanted);
  const chosen = isKept && has(valueOf(id)) ? valueOf(id) : usual;
  byId(id).replaceChildren(...options.map(([value, label]) => new Option(label, value, false, value === chosen)));
}

/** The form's lists are `FORM-kind`, `FORM-size` and, unless it starts a blank grid, `FORM-grade`. */
export function offerChoices(form: string, isBlank = false): void {
  const offers = OFFERS.filter((offer) => offer.startsBlank || !isBlank);
  const chosen = (): Offer | undefined => offers.find(({ kind }) => kind === valueOf(`${form}-kind`));
  const showGrades = (): void => {
    const grades = chosen()?.gradesBySize[valueOf(`${form}-size`)] ?? [];
    const label = (grade: string): string => grade.replace(/^./, (first) => first.toUpperCase());
    if (!isBlank)
      fill(
        `${form}-grade`,
        grades.map((grade) => [grade, label(grade)]),
        "easy",
      );
  };
  const showSizes = (): void => {
    const { kind, gradesBySize = {}, usualSize = 0 } = chosen() ?? {};
    const isFree = isBlank && KIND_EXAMPLES.some((example) => example.kind === kind);
    const made = Object.keys(gradesBySize).map(Number);
    const sizes = [...new Set(isFree ? [...BLANK_SIZES, ...made] : made)].sort((one, other) => one - other);
    fill(
      `${form}-size`,
      sizes.map((size) => [String(size), `${size}×${size}`]),
      String(usualSize),
      false,
    );
    showGrades();
  };
  fill(
    `${form}-kind`,
    offers.map(({ kind, title }) => [kind, title]),
    "kenken",
  );
  byId(`${form}-kind`).onchange = showSizes;
  byId(`${form}-size`).onchange = showGrades;
  showSizes();
}

export function wishesOf(form: string, count: number): Wishes {
  const [kind, size, grade] = [valueOf(`${form}-kind`), Number(valueOf(`${form}-size`)), valueOf(`${form}-grade`)];
  return { kind, size, grade: grade as Difficulty, count, seed: Math.floor(Math.random() * 2 ** 48) };
}

export function titleOf(kind: string): string {
  return OFFERS.find((offer) => offer.kind === kind)?.title ?? kind;
}

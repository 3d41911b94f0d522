declare module "*.puzzle" {
  const text: string;
  export default text;
}

/** `worker.ts`, bundled. */
declare const WORKER_SOURCE: string;

/** The puzzle that the page first opens on, as the engine draws it. */
declare const FIRST_PICTURES: Record<"light" | "dark", string>;
/** A puzzle of each kind of the library. */
declare const KIND_EXAMPLES: { kind: string; title: string; text: string }[];

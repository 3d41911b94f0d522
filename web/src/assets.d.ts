declare module "*.puzzle" {
  const text: string;
  export default text;
}

/** `worker.ts`, bundled. */
declare const WORKER_SOURCE: string;

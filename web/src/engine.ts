// The page's side of the workers. Work is cancelled by ending its worker.

import { XzReadableStream } from "xz-decompress";

import { fromBase64 } from "./bytes";
import type { FromWorker, Inputs, Outputs, ToWorker } from "./calls";

export class Cancelled extends Error {
  constructor(readonly isByUser: boolean) {
    super("Cancelled.");
  }
}

export async function loadEngine(): Promise<WebAssembly.Module> {
  const inlined = document.getElementById("engine")?.textContent;
  const packed = inlined ? fromBase64(inlined) : await (await fetch("engine.bin")).arrayBuffer();
  return WebAssembly.compile(await new Response(new XzReadableStream(new Blob([packed]).stream())).arrayBuffer());
}

const WORKER_URL = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));

export function startWorker(module: WebAssembly.Module, hear: (message: FromWorker) => void): Worker {
  const worker = new Worker(WORKER_URL);
  worker.onmessage = ({ data }: MessageEvent<FromWorker>) => hear(data);
  worker.onerror = (event) => hear({ crash: event.message });
  worker.postMessage({ module } satisfies ToWorker);
  return worker;
}

/** A worker that takes calls in turn. */
export class Lane {
  onProgress?: (text: string) => void;
  onWarning?: (text: string) => void;
  private worker?: Worker;
  private newest: Promise<unknown> = Promise.resolve();
  private waiting: { resolve: (result: never) => void; reject: (error: Error) => void; since: number }[] = [];

  constructor(private readonly module: WebAssembly.Module) {}

  call<Name extends keyof Inputs>(name: Name, input: Inputs[Name]): Promise<Outputs[Name]> {
    this.worker ??= startWorker(this.module, (message) => this.hear(message));
    this.worker.postMessage({ name, input } satisfies ToWorker);
    return new Promise((resolve, reject) => this.waiting.push({ resolve, reject, since: performance.now() }));
  }

  /** For calls that come faster than their answers. One that a later one overtakes is skipped, and gives undefined. */
  latest<Name extends keyof Inputs>(name: Name, input: Inputs[Name]): Promise<Outputs[Name] | undefined> {
    const isNewest = (): boolean => this.newest === own;
    const own: Promise<Outputs[Name] | undefined> = this.newest
      .catch(() => undefined)
      .then(() => (isNewest() ? this.call(name, input) : undefined));
    this.newest = own;
    return own;
  }

  /** For how many milliseconds the oldest call has waited. */
  get delay(): number {
    return performance.now() - (this.waiting[0]?.since ?? Infinity);
  }

  cancel(isByUser = false): void {
    if (this.waiting.length > 0) this.end(new Cancelled(isByUser));
  }

  /** Frees the worker, with all that it holds. */
  end(error: Error = new Cancelled(false)): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.waiting.splice(0).forEach((call) => call.reject(error));
  }

  private hear(message: FromWorker): void {
    if ("result" in message) this.waiting.shift()?.resolve(message.result as never);
    else if ("error" in message) this.waiting.shift()?.reject(new Error(message.error));
    else if ("progress" in message) this.onProgress?.(message.progress);
    else if ("warning" in message) this.onWarning?.(message.warning);
    else if ("crash" in message) this.end(new Error(`The solver failed (${message.crash}). Your work is kept.`));
  }
}

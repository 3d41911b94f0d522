// The command line, as `cargo test` leaves it.

import { spawnSync } from "node:child_process";

export interface Outcome {
  status: string;
  size?: number;
  grade?: string;
}

export function native(command: string, input: string | Buffer): Outcome[] {
  const binary = process.env.GRIDWIT ?? "../target/debug/gridwit";
  const { stdout, error } = spawnSync(binary, [command, "--format", "json", "-"], { input, encoding: "utf8" });
  if (error) throw error;
  return stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line) as Outcome);
}

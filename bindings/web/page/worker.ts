/** The thread for tables and searches. Its first message is the compiled core. */

import { check, compare } from "../module/judge.js";
import { shuffle, solve } from "../module/play.js";
import { initSync, listen } from "../target/glue/core.js";

const calls = { check, compare, shuffle, solve };

export type Calls = typeof calls;

export interface Request {
  call: keyof Calls;
  parameters: unknown[];
}

export type Progress =
  { kind: "building"; share: number } | { kind: "searching"; sentence: string };

export type Reply =
  Progress | { kind: "result"; value: unknown } | { kind: "error"; message: string };

function reply(message: Reply): void {
  postMessage(message);
}

addEventListener("message", ({ data }: MessageEvent<WebAssembly.Module | Request>) => {
  if (data instanceof WebAssembly.Module) {
    initSync({ module: data });
    listen({
      building: (share: number) => reply({ kind: "building", share }),
      searching: (sentence: string) => reply({ kind: "searching", sentence }),
    });
    return;
  }
  const { call, parameters } = data as Request;
  try {
    reply({ kind: "result", value: Reflect.apply(calls[call], undefined, parameters) });
  } catch (error) {
    reply({ kind: "error", message: error instanceof Error ? error.message : String(error) });
  }
});

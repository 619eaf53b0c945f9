import { fromBase64 } from "../module/base64.js";
import base64 from "../target/glue/core.gz";

/** The page can wait, so the browser itself unpacks the core, and compiles it meanwhile. */
export function compileCore(): Promise<WebAssembly.Module> {
  const packed = new Response(fromBase64(base64)).body;
  const bytes = packed?.pipeThrough(new DecompressionStream("gzip"));
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(bytes, { headers }));
}

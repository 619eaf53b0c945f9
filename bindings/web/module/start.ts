import compressed from "../target/glue/core.gz";
import init from "../target/glue/core.js";

/** Starts the embedded core. The result lets a worker start its own without compiling it again. */
export async function start(): Promise<WebAssembly.Module> {
  const text = atob(compressed);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) {
    bytes[index] = text.charCodeAt(index);
  }
  // A Blob would send the bytes through another process.
  const packed = new ReadableStream({
    start(controller) {
      controller.enqueue(bytes);
      controller.close();
    },
  });
  const unpacked = packed.pipeThrough(new DecompressionStream("gzip"));
  const module = await WebAssembly.compile(await new Response(unpacked).arrayBuffer());
  await init({ module_or_path: module });
  return module;
}

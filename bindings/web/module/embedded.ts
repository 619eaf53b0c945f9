import { decompress } from "fzstd";
import base64 from "../target/glue/core.zst";

/** The bytes of the core. Zstandard makes them a tenth smaller than gzip does. */
export function coreBytes(): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) {
    bytes[index] = text.charCodeAt(index);
  }
  return decompress(bytes) as Uint8Array<ArrayBuffer>;
}

import { decompress } from "fzstd";
import base64 from "../target/glue/core.zst";
import { fromBase64 } from "./base64.js";

/** The bytes of the core. Zstandard makes them a tenth smaller than gzip does. */
export function coreBytes(): Uint8Array<ArrayBuffer> {
  return decompress(fromBase64(base64)) as Uint8Array<ArrayBuffer>;
}

/** A step of the build: compresses standard input for `embedded.ts`. */

import { readFileSync } from "node:fs";
import { compress, init } from "@bokuweb/zstd-wasm";

const LEVEL = 19;

init().then(() => process.stdout.write(compress(readFileSync(0), LEVEL)));

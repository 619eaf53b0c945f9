/**
 * Starts the embedded core, with no `await`. With one, a worker would lose its first message, and
 * `require` would fail.
 */

import { initSync } from "../target/glue/core.js";
import { coreBytes } from "./embedded.js";

initSync({ module: coreBytes() });

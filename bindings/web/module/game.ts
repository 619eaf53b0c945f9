/** The small entry, `tilebase-puzzle/game`. */

import "./load.js";

export * from "./play.js";
export * from "./types.js";

import { start } from "./start.js";

await start();

export { check, compare, distance, hints, shuffle, solve, TilebaseError } from "./api.js";

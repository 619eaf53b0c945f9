/** The tiles of a board as they are typed, with or without keys between them. */

/** On a very large board, the search for a reading ends after so many steps. */
const MOST_STEPS = 20_000;
const MOST_READINGS = 24;

/**
 * The ways to cut some digits into at most `room` different tiles. A way with longer tiles comes
 * first. The last part may be only the start of a tile.
 */
function readings(digits: string, free: Set<string>, room: number): string[][] {
  const found: string[][] = [];
  let steps = 0;
  function extend(tiles: string[], rest: string): void {
    if (found.length >= MOST_READINGS || tiles.length === room || ++steps > MOST_STEPS) {
      return;
    }
    if (free.has(rest) || startsLongerTile(rest, free)) {
      found.push([...tiles, rest]);
    }
    for (let length = Math.min(rest.length - 1, 3); length > 0; length--) {
      const tile = rest.slice(0, length);
      if (free.delete(tile)) {
        extend([...tiles, tile], rest.slice(length));
        free.add(tile);
      }
    }
  }
  extend([], digits);
  return found;
}

function startsLongerTile(digits: string, free: Set<string>): boolean {
  return digits.length < 3 && Array.from("0123456789").some((next) => free.has(digits + next));
}

export class Typing {
  /** The text of each cell, row by row. */
  cells: string[];
  /** The cell that the next digit goes to. */
  current = 0;
  /** The whole boards that the digits could be, the one in the cells first. */
  boards: string[][] = [];
  /** The digits since the last other key, and their first cell. A later digit may change how they are cut. */
  #digits = "";
  #first = 0;
  /** Whether the last tile was left without a key, so that a key after it has nothing to do. */
  #hasMovedOn = false;

  constructor(cells: string[]) {
    this.cells = cells;
  }

  get isEmpty(): boolean {
    return this.cells.every((cell) => cell === "");
  }

  goTo(cell: number): void {
    this.current = Math.max(0, Math.min(cell, this.cells.length - 1));
    this.#first = this.current;
    this.#digits = "";
    this.#hasMovedOn = false;
  }

  /** Replaces the text of the current cell, after some of it was deleted. */
  edit(text: string): void {
    this.goTo(this.current);
    this.cells[this.current] = text;
    this.#digits = text;
    this.boards = [];
  }

  /** Puts a whole tile in the current cell. */
  place(tile: number): void {
    this.cells[this.current] = String(tile);
    this.boards = [];
    this.goTo(this.current + 1);
  }

  /** A space, a comma, Enter or Tab. Returns false at the last cell, where it has no use. */
  separate(): boolean {
    const next = this.#hasMovedOn ? this.current : this.current + 1;
    this.goTo(next);
    return next < this.cells.length;
  }

  type(digit: string): void {
    const digits = this.#digits + digit;
    const room = this.cells.length - this.#first;
    const all = readings(digits, this.#freeBefore(this.#first), room);
    const [tiles] = all;
    if (!tiles) {
      this.#typeRepeated(digit);
      return;
    }
    this.#digits = digits;
    this.cells.splice(this.#first, tiles.length, ...tiles);
    this.current = this.#first + tiles.length - 1;
    const isLast = this.current === this.cells.length - 1;
    const mayGrow = startsLongerTile(tiles.at(-1) ?? "", this.#freeBefore(this.current));
    this.#hasMovedOn = !isLast && !mayGrow;
    if (this.#hasMovedOn) {
      this.current++;
    }
    const before = this.cells.slice(0, this.#first);
    const whole = isLast ? all.filter((reading) => reading.length === room) : [];
    this.boards = whole.map((reading) => [...before, ...reading]);
  }

  /** Puts the next of the possible boards in the cells. */
  readAnotherWay(): void {
    this.boards.push(...this.boards.splice(0, 1));
    this.cells = [...(this.boards[0] ?? this.cells)];
    this.goTo(this.current);
  }

  /** No reading fits, so a tile comes twice. It gets a cell, where the player can see it. */
  #typeRepeated(digit: string): void {
    if (this.#digits !== "" && !this.#hasMovedOn) {
      this.goTo(this.current + 1);
    }
    this.place(Number(digit));
    this.#hasMovedOn = true;
  }

  /** The cells from that one on may still hold an old board, so they do not count. */
  #freeBefore(cell: number): Set<string> {
    const free = new Set(Array.from(this.cells.keys(), String));
    for (const used of this.cells.slice(0, cell)) {
      free.delete(used);
    }
    return free;
  }
}

/** A plain breadth-first search, which shares nothing with the core. */

const STEPS: Record<string, [number, number]> = { U: [-1, 0], D: [1, 0], L: [0, -1], R: [0, 1] };

/** The tiles after the blank's move; null if it cannot be made. */
export function after(tiles: readonly number[], letter: string, cols: number): number[] | null {
  const [down, across] = STEPS[letter] ?? [Number.NaN, 0];
  const blank = tiles.indexOf(0);
  const [row, col] = [Math.floor(blank / cols) + down, (blank % cols) + across];
  const tile = col >= 0 && col < cols ? tiles[row * cols + col] : undefined;
  return tile === undefined ? null : tiles.with(blank, tile).with(row * cols + col, 0);
}

export function replay(tiles: readonly number[], letters: string, cols: number): number[] | null {
  return Array.from(letters).reduce<number[] | null>(
    (board, letter) => board && after(board, letter, cols),
    [...tiles],
  );
}

/** Keyed by the tiles, joined with commas. */
export function distances(goal: readonly number[], cols: number): Map<string, number> {
  const known = new Map([[goal.join(), 0]]);
  for (const [key, distance] of known) {
    for (const letter of "UDLR") {
      const next = after(key.split(",").map(Number), letter, cols)?.join();
      if (next && !known.has(next)) {
        known.set(next, distance + 1);
      }
    }
  }
  return known;
}

/** Seeded numbers from 0 up to a bound. */
export function seeded(seed: number): (bound: number) => number {
  let state = seed;
  return (bound) => {
    state = (state * 48271) % 2147483647;
    return state % bound;
  };
}

/** The board: its drawing, and the ways to move a tile. */

import { create, element } from "./dom.js";
import type { Direction, Slide } from "./game.js";
import { isForTheGame } from "./keys.js";
import { PLAY, type Session } from "./session.js";
import { ARROWS } from "./words.js";

const KEYS: Record<string, Direction> = {
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowLeft: "left",
  ArrowRight: "right",
};
/** A finger or a mouse that travels this many pixels has dragged, and not tapped. */
const DRAG = 16;
const VECTORS: Record<Direction, [number, number]> = {
  up: [0, -1],
  down: [0, 1],
  left: [-1, 0],
  right: [1, 0],
};
const SLIDE_MILLISECONDS = 130;

/** A tile that stands out, with a word or an arrow so that colour is not the only sign. */
interface Mark {
  kind: "chosen" | "better" | "wrong";
  note: string;
  words: string;
}

function marks({ mode, view, next }: Session): Map<number, Mark> {
  const found = new Map<number, Mark>();
  if (mode.name === "review") {
    const { wrong_tile, wrong_direction, better_tile } = mode.check.turning_point;
    if (better_tile !== null) {
      found.set(better_tile, { kind: "better", note: "better", words: "a better move" });
    }
    if (wrong_tile !== null) {
      found.set(wrong_tile, { kind: "wrong", note: "wrong", words: "the wrong move" });
    } else if (wrong_direction !== null) {
      const words = `cannot move ${wrong_direction}`;
      found.set(0, { kind: "wrong", note: `no ${ARROWS[wrong_direction]}`, words });
    }
  } else if (mode.name === "arrange") {
    if (mode.chosen !== null) {
      found.set(mode.chosen, { kind: "chosen", note: "swap", words: "chosen" });
    }
  } else if (view.unsolvable) {
    for (const tile of view.unsolvable.swap) {
      found.set(tile, { kind: "chosen", note: "swap", words: "to be swapped" });
    }
  } else if (next) {
    found.set(next.tile, { kind: "chosen", note: ARROWS[next.direction], words: "the next move" });
  }
  return found;
}

/** Sizes a grid for some rows. */
export function shape(grid: HTMLElement, rows: unknown[][]): void {
  const cols = rows[0]?.length ?? 0;
  grid.style.setProperty("--cols", String(cols));
  grid.style.setProperty("--side", String(Math.max(rows.length, cols)));
}

/** A button for each cell stays in its place, and so does the focus; the tiles pass through them. */
export class BoardView {
  readonly #session: Session;
  readonly #grid = element("board");
  #cells: HTMLButtonElement[] = [];
  #tiles: number[] = [];
  #cols = 0;

  constructor(session: Session) {
    this.#session = session;
    document.addEventListener("keydown", (event) => this.#onKey(event));
    session.watch(() => this.#draw());
  }

  #newCell(index: number): HTMLButtonElement {
    const cell = create("button", "cell");
    let pressed: PointerEvent | null = null;
    let hasDragged = false;
    /** How far the pointer has gone the way that the tile can slide, as a vector. */
    const pull = ({ clientX, clientY }: PointerEvent): [number, number] => {
      const slide = this.#movable().find(({ tile }) => tile === this.#tiles[index]);
      const [x, y] = slide ? VECTORS[slide.direction] : [0, 0];
      const across = clientX - (pressed?.clientX ?? clientX);
      const down = clientY - (pressed?.clientY ?? clientY);
      hasDragged ||= Math.hypot(across, down) > DRAG;
      const along = across * x + down * y;
      const length =
        along > Math.abs(across * y + down * x) ? Math.min(along, cell.offsetWidth) : 0;
      return [x * length, y * length];
    };
    const release = (): void => {
      pressed = null;
      for (const each of this.#cells) {
        each.style.translate = "";
      }
    };
    cell.type = "button";
    cell.addEventListener("click", (event) => {
      // A key's click has no detail.
      if (!hasDragged || event.detail === 0) {
        this.#press(this.#tiles[index] ?? 0);
      }
    });
    cell.addEventListener("pointerdown", (event) => {
      pressed = event;
      hasDragged = false;
      cell.setPointerCapture(event.pointerId);
    });
    cell.addEventListener("pointermove", (event) => {
      if (pressed) {
        const [x, y] = pull(event);
        for (const pushed of this.#pushedBy(index)) {
          pushed.style.translate = `${x}px ${y}px`;
        }
      }
    });
    cell.addEventListener("pointercancel", release);
    cell.addEventListener("pointerup", (event) => {
      const length = Math.hypot(...pull(event));
      release();
      if (length > DRAG) {
        this.#press(this.#tiles[index] ?? 0);
      }
    });
    return cell;
  }

  /** The cell of a tile that can slide, and those between it and the blank. */
  #pushedBy(index: number): HTMLElement[] {
    const movable = this.#movable();
    const last = movable.findIndex(({ tile }) => tile === this.#tiles[index]);
    return movable
      .slice(0, last + 1)
      .filter(({ direction }) => direction === movable[last]?.direction)
      .flatMap(({ tile }) => this.#cells[this.#tiles.indexOf(tile)] ?? []);
  }

  /** Only in play do tiles slide freely. Elsewhere a swipe scrolls the page. */
  #movable(): Slide[] {
    return this.#session.mode.name === "play" ? this.#session.view.movable : [];
  }

  #press(tile: number): void {
    const session = this.#session;
    const { mode } = session;
    if (mode.name === "review") {
      session.enter(PLAY);
    } else if (mode.name === "solution") {
      if (tile === session.next?.tile) {
        session.goTo((session.followed?.done ?? 0) + 1);
      }
    } else if (mode.name !== "arrange") {
      session.slide(tile);
    } else if (mode.chosen === null) {
      session.enter({ name: "arrange", chosen: tile });
    } else {
      session.swap(mode.chosen, tile);
    }
  }

  #onKey(event: KeyboardEvent): void {
    const direction = KEYS[event.key];
    if (!direction || !isForTheGame(event) || this.#session.mode.name === "solution") {
      return;
    }
    event.preventDefault();
    if (this.#session.mode.name === "arrange") {
      const offset = { up: -this.#cols, down: this.#cols, left: -1, right: 1 }[direction];
      const focused = this.#cells.indexOf(event.target as HTMLButtonElement);
      this.#cells[focused < 0 ? 0 : focused + offset]?.focus();
      return;
    }
    const slide = this.#session.view.movable.find((one) => one.direction === direction);
    if (slide) {
      this.#press(slide.tile);
    }
  }

  #draw(): void {
    const { mode, view, rules } = this.#session;
    const rows = mode.name === "review" ? mode.check.turning_point.board : view.rows;
    const tiles = rows.flat();
    const homes = rules.goalRows.flat();
    const marked = marks(this.#session);
    const cols = tiles.length / rows.length;
    const isArranging = mode.name === "arrange";
    if (tiles.length !== this.#tiles.length || cols !== this.#cols) {
      this.#cells = tiles.map((_, index) => this.#newCell(index));
      this.#tiles = [];
      this.#cols = cols;
      this.#grid.replaceChildren(...this.#cells);
      shape(this.#grid, rows);
    }
    this.#grid.classList.toggle("arranging", isArranging);
    this.#grid.setAttribute("aria-label", `Board, ${spokenRows(rows)}`);

    const movable = this.#movable();
    this.#cells.forEach((cell, index) => {
      const tile = tiles[index] ?? 0;
      const mark = marked.get(tile);
      const slide = movable.find((one) => one.tile === tile);
      const before = this.#tiles.indexOf(tile);
      // A face that stays is kept, so that its animation goes on.
      const face = (before === index && cell.firstElementChild) || create("span", "");
      const usual = tile === 0 ? "blank" : tile === homes[index] ? "home" : "";
      face.className = `tile ${usual} ${mark?.kind ?? ""}`;
      face.textContent = tile === 0 ? "" : String(tile);
      face.setAttribute("data-note", mark?.note ?? "");
      if (!face.isConnected) {
        cell.replaceChildren(face);
        this.#glide(face, tile === 0 ? undefined : this.#cells[before], cell);
      }
      const place = `row ${Math.floor(index / cols) + 1}, column ${(index % cols) + 1}`;
      const words = [tile === 0 ? "Blank" : `Tile ${tile}`, place];
      const more = [slide && `slides ${slide.direction}`, mark?.words].filter(Boolean);
      cell.setAttribute("aria-label", [...words, ...more].join(", "));
      cell.classList.toggle("movable", slide !== undefined);
      cell.tabIndex = isArranging ? 0 : -1;
    });
    this.#tiles = tiles;
  }

  #glide(face: Element, from: HTMLElement | undefined, to: HTMLElement): void {
    if (from && !matchMedia("(prefers-reduced-motion: reduce)").matches) {
      const offset = `${from.offsetLeft - to.offsetLeft}px ${from.offsetTop - to.offsetTop}px`;
      face.animate(
        { translate: [offset, "0 0"] },
        { duration: SLIDE_MILLISECONDS, easing: "ease-out" },
      );
    }
  }
}

/** A small picture of a goal. */
export function drawGoal(picture: HTMLElement, rows: number[][]): void {
  shape(picture, rows);
  picture.setAttribute("aria-label", spokenRows(rows));
  picture.replaceChildren(
    ...rows.flat().map((tile) => create("span", "", tile ? String(tile) : "")),
  );
}

function spokenRows(rows: number[][]): string {
  return rows.map((row) => row.map((tile) => tile || "blank").join(" ")).join("; ");
}

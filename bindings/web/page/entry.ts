/** Entering a board cell by cell, with a phone's numeric keypad. */

import { shape } from "./board.js";
import { create, element, onPress, onSubmit, setText } from "./dom.js";
import { PLAY, type Session } from "./session.js";
import { SIDES, showBoard } from "./setup.js";
import { messageOf } from "./words.js";

export function connectEntry(session: Session): void {
  const dialog = element<HTMLDialogElement>("entry");
  const rows = element<HTMLSelectElement>("entry-rows");
  const cols = element<HTMLSelectElement>("entry-cols");
  let cells: HTMLInputElement[][] = [];

  function newCell(row: number, col: number): HTMLInputElement {
    const cell = create("input", "");
    cell.inputMode = "numeric";
    cell.autocomplete = "off";
    cell.setAttribute("aria-label", `Row ${row + 1}, column ${col + 1}`);
    const focusBeside = (offset: number): void =>
      cells.flat()[cells.flat().indexOf(cell) + offset]?.focus();
    cell.addEventListener("focus", () => cell.select());
    cell.addEventListener("input", () => {
      // It moves on as soon as one more digit could not be a tile.
      if (cell.value === "0" || 10 * Number(cell.value) >= cells.flat().length) {
        focusBeside(1);
      }
    });
    cell.addEventListener("keydown", (event) => {
      const isUntouched = cell.selectionStart === 0 && cell.selectionEnd === cell.value.length;
      const isNext = event.key === " " || (event.key === "Enter" && cell !== cells.flat().at(-1));
      if (isNext || (event.key === "Backspace" && cell.value === "")) {
        event.preventDefault();
        // A space after a cell has moved on by itself would skip the next one.
        focusBeside(!isNext ? -1 : event.key === " " && isUntouched ? 0 : 1);
      }
    });
    return cell;
  }

  /** What has been typed stays, as far as it fits. */
  function drawCells(): void {
    cells = Array.from({ length: Number(rows.value) }, (_, row) =>
      Array.from(
        { length: Number(cols.value) },
        (_, col) => cells[row]?.[col] ?? newCell(row, col),
      ),
    );
    element("entry-cells").replaceChildren(...cells.flat());
    shape(element("entry-cells"), cells);
    cells[0]?.[0]?.focus();
  }

  function use(): void {
    const text = cells
      .map((row) => row.map(({ value }) => value.trim() || "0").join(" "))
      .join("/");
    const hasSameSize = `${rows.value}x${cols.value}` === session.rules.size;
    const goal = hasSameSize ? session.goal : (session.rules.goalName ?? "last");
    try {
      session.open(text, { goal }, PLAY, true);
      setText("entry-error", "");
      dialog.close();
      showBoard();
    } catch (error) {
      setText("entry-error", messageOf(error));
    }
  }

  /** With `board`, it starts from those tiles. */
  function open(board?: number[][]): void {
    const { goalRows } = session.rules;
    [rows.value, cols.value] = [String(goalRows.length), String(goalRows[0]?.length)];
    dialog.showModal();
    drawCells();
    for (const [index, tile] of board?.flat().entries() ?? []) {
      (cells.flat()[index] as HTMLInputElement).value = String(tile);
    }
  }

  for (const select of [rows, cols]) {
    select.append(...SIDES.map((side) => new Option(String(side))));
    select.addEventListener("change", drawCells);
  }
  onPress("enter", () => open());
  onPress("retype", () => open(session.view.rows));
  onPress("entry-cancel", () => dialog.close());
  onSubmit("entry-form", use);
}

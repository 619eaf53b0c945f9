/** The dialog for entering a board cell by cell: by typing, tapping or pasting. */

import { drawGoal, shape } from "./board.js";
import { create, element, onChoice, onPress, onSubmit, setShown, setText } from "./dom.js";
import { goalRows, readGame } from "./game.js";
import type { Session } from "./session.js";
import { SIDES, showBoard, TYPED } from "./setup.js";
import { Typing } from "./typing.js";
import { messageOf } from "./words.js";

export class Entry {
  readonly #session: Session;
  readonly #dialog = element<HTMLDialogElement>("entry");
  readonly #rows = element<HTMLSelectElement>("entry-rows");
  readonly #cols = element<HTMLSelectElement>("entry-cols");
  readonly #goal = element<HTMLSelectElement>("entry-goal");
  #typing = new Typing([]);
  #inputs: HTMLInputElement[] = [];
  /** One for each tile, the blank first. */
  #buttons: HTMLButtonElement[] = [];
  #width = 0;
  /** A phone shows its keyboard only after a cell is tapped, since the buttons can do it all. */
  #inputMode = "none";

  constructor(session: Session) {
    this.#session = session;
    for (const select of [this.#rows, this.#cols]) {
      select.append(...SIDES.map((side) => new Option(String(side))));
      onChoice(select.id, () => this.#resize());
    }
    onChoice("entry-goal", () => this.#drawGoal());
    onPress("enter", () => this.#open());
    onPress("retype", () => this.#open(session.view.rows));
    onPress("entry-clear", () => this.#fill(this.#byRow().map((row) => row.map(() => ""))));
    onPress("entry-other", () => {
      this.#typing.readAnotherWay();
      this.#draw();
    });
    onPress("entry-cancel", () => this.#dialog.close());
    onSubmit("entry-form", () => this.#use());
  }

  get #size(): string {
    return `${this.#rows.value}x${this.#cols.value}`;
  }

  #byRow(): string[][] {
    const { cells } = this.#typing;
    const rows = [];
    for (let start = 0; start < cells.length; start += this.#width) {
      rows.push(cells.slice(start, start + this.#width));
    }
    return rows;
  }

  /** With `board`, it starts from those tiles. Without, what was typed before Cancel is still there. */
  #open(board?: number[][]): void {
    this.#inputMode = "none";
    this.#dialog.showModal();
    if (!board && !this.#typing.isEmpty) {
      this.#draw();
      return;
    }
    const { goalRows, goalName, goal } = this.#session.rules;
    this.#fill(board?.map((row) => row.map(String)) ?? goalRows.map((row) => row.map(() => "")));
    this.#chooseGoal(goalName ?? goal);
  }

  /** A goal that has no name gets a choice of its own. */
  #chooseGoal(goal: string): void {
    this.#goal.querySelector(".own")?.remove();
    if (goal.includes("/")) {
      this.#goal.append(Object.assign(new Option("Your own", goal), { className: "own" }));
    }
    this.#goal.value = goal;
    this.#drawGoal();
  }

  #drawGoal(): void {
    drawGoal(element("entry-goal-picture"), goalRows({ goal: this.#goal.value, size: this.#size }));
  }

  /** What has been typed stays, as far as it fits. */
  #resize(): void {
    const old = this.#byRow();
    const row = (_: unknown, index: number): string[] =>
      Array.from({ length: Number(this.#cols.value) }, (_, col) => old[index]?.[col] ?? "");
    this.#fill(Array.from({ length: Number(this.#rows.value) }, row));
  }

  #fill(rows: string[][]): void {
    const width = rows[0]?.length ?? 0;
    const hasNewSize = width !== this.#width || rows.flat().length !== this.#inputs.length;
    this.#typing = new Typing(rows.flat());
    this.#width = width;
    this.#rows.value = String(rows.length);
    this.#cols.value = String(width);
    if (hasNewSize) {
      this.#inputs = rows.flat().map((_, index) => this.#newInput(index));
      element("entry-cells").replaceChildren(...this.#inputs);
      shape(element("entry-cells"), rows);
      this.#buttons = rows.flat().map((_, tile) => this.#tileButton(tile));
      element("entry-unused").replaceChildren(...this.#buttons);
      // The player's own goal fits only its own size.
      this.#chooseGoal(this.#goal.value.includes("/") ? "last" : this.#goal.value);
    }
    this.#draw();
  }

  #newInput(index: number): HTMLInputElement {
    const input = create("input", "");
    const row = Math.floor(index / this.#width) + 1;
    input.autocomplete = "off";
    input.setAttribute("aria-label", `Row ${row}, column ${(index % this.#width) + 1}`);
    input.addEventListener("pointerdown", () => {
      this.#inputMode = "numeric";
      input.inputMode = "numeric";
    });
    input.addEventListener("focus", () => {
      if (index !== this.#typing.current) {
        this.#typing.goTo(index);
        this.#draw();
      }
    });
    input.addEventListener("beforeinput", (event) => {
      if (event.data && event.cancelable) {
        event.preventDefault();
        this.#insert(event.data);
      }
    });
    input.addEventListener("paste", (event) => {
      event.preventDefault();
      this.#insert(event.clipboardData?.getData("text") ?? "");
    });
    input.addEventListener("input", (event) => {
      if (!(event as InputEvent).isComposing && input.value !== this.#typing.cells[index]) {
        this.#takeEdit(input.value);
      }
    });
    input.addEventListener("keydown", (event) => this.#onKey(event));
    return input;
  }

  #onKey(event: KeyboardEvent): void {
    const typing = this.#typing;
    const isSeparator = event.key === "Enter" || (event.key === "Tab" && !event.shiftKey);
    if (event.key === "Backspace" && typing.cells[typing.current] === "") {
      typing.goTo(typing.current - 1);
      typing.edit("");
    } else if (!isSeparator || !typing.separate()) {
      return;
    }
    event.preventDefault();
    this.#draw();
  }

  /** A deletion, or text that could not be caught before it came, as from some phones' keyboards. */
  #takeEdit(text: string): void {
    if (/^\d{0,3}$/.test(text)) {
      this.#typing.edit(text);
      this.#draw();
    } else {
      this.#draw();
      this.#insert(text);
    }
  }

  /** A key, some tiles, or a whole board in any form. */
  #insert(text: string): void {
    if (/^[\d\s,;/]{1,3}$/.test(text)) {
      for (const key of text) {
        if (/\d/.test(key)) {
          this.#typing.type(key);
        } else {
          this.#typing.separate();
        }
      }
      this.#draw();
    } else if (/^[_x-]$/i.test(text)) {
      this.#typing.goTo(this.#typing.current);
      this.#typing.type("0");
      this.#draw();
    } else if (text.length === 1) {
      setText("entry-error", "A tile is a number. Type 0 for the blank.");
    } else {
      this.#paste(text);
    }
  }

  #paste(text: string): void {
    try {
      const game = readGame(text, this.#size, "last");
      // A goal in the text stays, whichever other is given.
      const hasOwnGoal = game.rules.goal === readGame(text, this.#size, "first").rules.goal;
      this.#fill(game.view().rows.map((row) => row.map(String)));
      if (hasOwnGoal) {
        this.#chooseGoal(game.rules.goalName ?? game.rules.goal);
      }
    } catch (error) {
      setText("entry-error", messageOf(error));
    }
  }

  #draw(): void {
    const typing = this.#typing;
    for (const [index, input] of this.#inputs.entries()) {
      input.value = typing.cells[index] ?? "";
      input.inputMode = this.#inputMode;
      input.classList.toggle("current", index === typing.current);
    }
    // A button that is used keeps its place, so that no other moves under the finger.
    for (const [tile, button] of this.#buttons.entries()) {
      button.disabled = typing.cells.includes(String(tile));
    }
    setText("entry-error", "");
    setShown("entry-doubt", typing.boards.length > 1);
    this.#inputs[typing.current]?.focus();
    this.#inputs[typing.current]?.select();
  }

  #tileButton(tile: number): HTMLButtonElement {
    const button = create("button", "", tile === 0 ? "Blank" : String(tile));
    button.type = "button";
    button.addEventListener("click", () => {
      this.#inputMode = "none";
      this.#typing.place(tile);
      this.#draw();
    });
    return button;
  }

  #use(): void {
    const rows = this.#byRow().map((row) => row.map((cell) => cell.trim() || "0").join(" "));
    const empty = this.#typing.cells.filter((cell) => cell.trim() === "").length;
    if (empty > 1) {
      setText("entry-error", `${empty} cells are still empty.`);
      return;
    }
    try {
      this.#session.open(rows.join("/"), { goal: this.#goal.value }, TYPED);
    } catch (error) {
      setText("entry-error", messageOf(error));
      return;
    }
    this.#typing = new Typing([]);
    this.#dialog.close();
    showBoard();
  }
}

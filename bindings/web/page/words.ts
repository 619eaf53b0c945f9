import type { Direction, Slide } from "./game.js";

export const ARROWS: Record<Direction, string> = { up: "↑", down: "↓", left: "←", right: "→" };

export function counted(count: number, noun: string): string {
  // Loading the browser's number formats would delay the first answer.
  const grouped = String(count).replace(/\B(?=(\d{3})+$)/g, ",");
  return `${grouped} ${noun}${count === 1 ? "" : "s"}`;
}

export function spoken(slide: Slide): string {
  return `tile ${slide.tile} ${slide.direction}`;
}

/** With a capital and a full stop. */
export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1) + (text.endsWith(".") ? "" : ".");
}

export function messageOf(error: unknown): string {
  return sentence(error instanceof Error ? error.message : String(error));
}

export function goalInWords(name: string | null): string {
  const names: Record<string, string> = {
    last: "blank-last",
    first: "blank-first",
    snail: "snail",
  };
  return name === null ? "your own goal" : `the ${names[name]} goal`;
}

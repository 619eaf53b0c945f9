/** What a browser tab keeps over a reload. If the browser refuses storage, the page works without. */

import { element } from "./dom.js";
import { selectTab, TABS } from "./tabs.js";

const TEXTS = ["paste", "own-goal", "answer"];
const CHOICES = [
  "depth",
  "speed",
  "notation",
  "answer-notation",
  "answer-order",
  "algorithm",
  "metric",
];

export function store(key: string, value: unknown): void {
  try {
    sessionStorage.setItem(`tilebase ${key}`, JSON.stringify(value));
  } catch {
    // It is full, or forbidden.
  }
}

export function stored<T>(key: string): T | null {
  try {
    return JSON.parse(sessionStorage.getItem(`tilebase ${key}`) ?? "null");
  } catch {
    return null;
  }
}

/** Brings back the texts, the choices and the open tab, and stores them when the page is left. */
export function keepFields(): void {
  const fields = [...TEXTS, ...CHOICES].map((id) => element<HTMLInputElement>(id));
  const kept = stored<Record<string, string>>("fields");
  for (const field of fields) {
    const value = kept?.[field.id];
    if (value !== undefined) {
      field.value = value;
    }
  }
  // A goal that was typed but not used yet is shown again.
  if (kept?.goal === "custom") {
    element<HTMLSelectElement>("goal").value = "custom";
    element("goal-form").hidden = false;
  }
  selectTab(TABS.find((tab) => tab === kept?.tab) ?? "setup");

  function save(): void {
    const tab = TABS.find((name) => !element(`panel-${name}`).hidden);
    const values = Object.fromEntries(fields.map(({ id, value }) => [id, value]));
    store("fields", { ...values, tab, goal: element<HTMLSelectElement>("goal").value });
  }
  // A phone may drop a hidden page with no other event.
  document.addEventListener("visibilitychange", save);
  addEventListener("pagehide", save);
}

/** What a browser tab keeps over a reload. If the browser refuses storage, the page works without. */

import { element } from "./dom.js";
import type { Session, Snapshot } from "./session.js";
import { selectTab, TABS } from "./tabs.js";

const TEXTS = ["paste", "own-goal", "answer"];
const CHOICES = ["speed", "notation", "answer-notation", "answer-order", "algorithm", "metric"];

/** The present game, and the address that the page had with it. */
interface StoredGame {
  address: string;
  snapshot: Snapshot;
}

function store(key: string, value: unknown): void {
  try {
    sessionStorage.setItem(`tilebase ${key}`, JSON.stringify(value));
  } catch {
    // It is full, or forbidden.
  }
}

function stored<T>(key: string): T | null {
  try {
    return JSON.parse(sessionStorage.getItem(`tilebase ${key}`) ?? "null");
  } catch {
    return null;
  }
}

function storedGame(): StoredGame | null {
  // Release 0.3.0 kept a game under a name that stands in the browser's history.
  const earlier = history.state?.id ? stored<Snapshot>(history.state.id) : null;
  return earlier ? { address: location.href, snapshot: earlier } : stored("game");
}

/** After a reload the stored game goes on. At another address it joins the other games. */
export function recallGames(session: Session): void {
  const game = storedGame();
  const others = stored<Snapshot[]>("other games") ?? [];
  if (game?.address === location.href) {
    session.resume(game.snapshot);
  } else if (game) {
    others.unshift(game.snapshot);
  }
  session.others = others;
}

/** Stores the games after every change. */
export function keepGames(session: Session): void {
  let storedOthers: Session["others"] | null = null;
  session.watch(() => {
    store("game", { address: location.href, snapshot: session.snapshot() } satisfies StoredGame);
    if (session.others !== storedOthers) {
      storedOthers = session.others;
      store("other games", storedOthers);
    }
  });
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
  selectTab(TABS.find((tab) => tab === kept?.tab) ?? "setup");

  function save(): void {
    const tab = TABS.find((name) => !element(`panel-${name}`).hidden);
    const values = Object.fromEntries(fields.map(({ id, value }) => [id, value]));
    store("fields", { ...values, tab });
  }
  // A phone may drop a hidden page with no other event.
  document.addEventListener("visibilitychange", save);
  addEventListener("pagehide", save);
}

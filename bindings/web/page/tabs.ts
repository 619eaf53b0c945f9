import { element, onPress, setShown } from "./dom.js";
import { isForTheGame } from "./keys.js";

export const TABS = ["setup", "solution", "check", "search", "compare"] as const;

export function selectTab(chosen: (typeof TABS)[number]): void {
  for (const name of TABS) {
    const tab = element(`tab-${name}`);
    tab.setAttribute("aria-selected", String(name === chosen));
    tab.tabIndex = name === chosen ? 0 : -1;
    setShown(`panel-${name}`, name === chosen);
  }
}

export function connectTabs(): void {
  TABS.forEach((name, index) => {
    const places: Record<string, number> = {
      ArrowLeft: index - 1,
      ArrowRight: (index + 1) % TABS.length,
      Home: 0,
      End: -1,
    };
    onPress(`tab-${name}`, () => selectTab(name));
    element(`tab-${name}`).addEventListener("keydown", (event) => {
      const place = places[event.key];
      const next = place === undefined ? undefined : TABS.at(place);
      if (next && !isForTheGame(event)) {
        event.preventDefault();
        selectTab(next);
        element(`tab-${next}`).focus();
      }
    });
  });
  selectTab("setup");
}

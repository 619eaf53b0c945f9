/** Which keys are meant for the game. */

/** These use the arrow keys and letters themselves. */
const FIELDS = "input, textarea, dialog *, #tree";
/** So do these, for someone who came to them by keyboard. After a click, the keys stay with the game. */
const MENUS = "select, [role=tab]";

let hasClicked = false;

export function watchFocus(): void {
  const early = { capture: true };
  document.addEventListener(
    "pointerdown",
    () => {
      hasClicked = true;
    },
    early,
  );
  document.addEventListener(
    "keydown",
    ({ key }) => {
      hasClicked &&= key !== "Tab";
    },
    early,
  );
}

export function isForTheGame(event: KeyboardEvent): boolean {
  const target = event.target as Element;
  if (event.altKey || event.ctrlKey || event.metaKey || target.matches(FIELDS)) {
    return false;
  }
  return hasClicked || !target.matches(MENUS);
}

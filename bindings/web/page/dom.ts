/** Small helpers for the document. Text only ever enters it as text. */

export function element<T extends HTMLElement = HTMLElement>(id: string): T {
  const found = document.getElementById(id);
  if (!found) {
    throw new Error(`the page has no #${id}`);
  }
  return found as T;
}

export function create<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const created = document.createElement(tag);
  created.className = className;
  created.append(...children);
  return created;
}

/** A list item with a symbol for the eye and words for a screen reader. */
export function symbolItem(className: string, symbol: string, words: string): HTMLLIElement {
  const seen = create("span", "", symbol);
  seen.setAttribute("aria-hidden", "true");
  return create("li", className, seen, create("span", "unseen", words));
}

export function setText(id: string, text: string): void {
  element(id).textContent = text;
}

export function setShown(id: string, isShown: boolean): void {
  element(id).hidden = !isShown;
}

/** A button that was really disabled would drop the keyboard's focus. */
export function setEnabled(id: string, isEnabled: boolean): void {
  element(id).setAttribute("aria-disabled", String(!isEnabled));
}

export function onPress(id: string, action: () => void): void {
  const button = element(id);
  button.addEventListener("click", () => {
    if (button.getAttribute("aria-disabled") !== "true") {
      action();
    }
  });
}

export function onSubmit(id: string, action: () => void): void {
  element(id).addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

/** Tells a screen reader. */
export function announce(text: string): void {
  element("announcer").replaceChildren(create("span", "", text));
}

/** Shows a fault above the board; an empty text removes it. */
export function notify(text: string): void {
  setShown("notice", text !== "");
  setText("notice", text);
}

export function isNotified(): boolean {
  return !element("notice").hidden;
}

/** Makes a button copy some text, and say so. */
export function onCopy(id: string, text: () => string): void {
  const label = element(id).textContent ?? "";
  onPress(id, async () => {
    try {
      await navigator.clipboard.writeText(text());
    } catch {
      // Browsers keep the clipboard from a page that is served without https.
      prompt("Copy this:", text());
      return;
    }
    setText(id, "Copied");
    announce("Copied.");
    setTimeout(() => setText(id, label), 1500);
  });
}

export function onChoice(id: string, action: () => void): void {
  element(id).addEventListener("change", action);
}

/**
 * A press may put another button in its place. The second half of a double tap must not press that, nor
 * a button with the class `once`. Nor may a key that is held.
 */
export function ignoreDoubleTaps(): void {
  // The browser's own count of clicks is not enough: Firefox starts it again on another element.
  const milliseconds = 400;
  let pixels = 0;
  let last: MouseEvent | undefined;
  let lastButton: Element | null = null;
  document.addEventListener("pointerdown", ({ pointerType }) => {
    pixels = pointerType === "touch" ? 24 : 3;
  });
  const check = (event: MouseEvent): void => {
    const button = (event.target as Element).closest("button:not(.cell)");
    const isDouble =
      last !== undefined &&
      // A key's click has no detail.
      event.detail > 0 &&
      event.timeStamp - last.timeStamp < milliseconds &&
      Math.hypot(event.pageX - last.pageX, event.pageY - last.pageY) < pixels;
    if (isDouble && lastButton && (button !== lastButton || button.matches(".once"))) {
      event.stopPropagation();
      event.preventDefault();
    } else {
      last = event;
      lastButton = button;
    }
  };
  document.addEventListener("click", check, { capture: true });
  document.addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter" && (event.target as Element).matches(".once")) {
      event.preventDefault();
    }
  });
}

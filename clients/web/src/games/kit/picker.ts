import type { Frame, Page } from "@rapsheet/client/table";

/** The page collects clicks until they are a legal move. This is how a board takes part. */
export interface Picker {
  picked: readonly string[];
  offers(id: string): boolean;
  /** Spread this on the element that stands for `id`. It is a button while it can be clicked. */
  target(id: string, label: string): object;
  clear(): void;
}

export function pickerFor({ picked, offered }: Frame, page: Page): Picker {
  const offers = (id: string) => offered.includes(id);
  return {
    picked,
    offers,
    clear: page.clear,
    target(id, label) {
      const state = picked.includes(id) ? "picked" : offers(id) && "open";
      return state ? button(id, state, label, () => page.pick(id)) : {};
    },
  };
}

function button(id: string, state: "open" | "picked", label: string, press: () => void) {
  return {
    role: "button",
    tabindex: 0,
    "aria-label": label,
    "aria-pressed": state === "picked" || undefined,
    "data-target": state,
    "data-id": id,
    onClick: press,
    onKeyDown(event: KeyboardEvent) {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      // As a click, so that the guard against early clicks sees it.
      event.currentTarget?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    },
  };
}

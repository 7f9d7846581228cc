import { type ComponentChildren, createPortal } from "preact";
import { Store, useStore } from "./store.ts";

const slot = new Store<HTMLElement | null>(null);
const setSlot = (element: HTMLElement | null) => slot.set(element);

/** Where in the masthead the actions go. */
export const ActionSlot = () => <div ref={setSlot} class="actions" />;

/** Puts a page's own buttons into the masthead, which is always in view. */
export function ActionBar({ children }: { children: ComponentChildren }) {
  const element = useStore(slot);
  return element && createPortal(children, element);
}

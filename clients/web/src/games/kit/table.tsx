// What Chase and Duel share to meet the table contract with Preact. Each bundles its own copy.
import type { Frame, GameEvent, Page, TableModule } from "@rapsheet/client/table";
import {
  type ComponentChildren,
  createContext,
  createPortal,
  type FunctionComponent,
  render,
} from "preact";
import { useContext } from "preact/hooks";
import { type Picker, pickerFor } from "./picker.ts";

export type Table = Required<TableModule>;

// How long an event stays on the screen, in milliseconds.
export const GLANCE = 150;
export const BEAT = 450;
export const PAUSE = 1100;

export interface BoardProps {
  game: Frame;
  acting: GameEvent | undefined;
  picker: Picker;
}

const PageContext = createContext<Page | undefined>(undefined);

export const usePage = () => useContext(PageContext) as Page;

/** Makes a table's `mount`. The board's element gets the class `name`. */
export function mountWith(name: string, Board: FunctionComponent<BoardProps>): Table["mount"] {
  return (element, page) => {
    element.classList.add(name);
    page.signal.addEventListener("abort", () => render(null, element));
    return (frame) =>
      render(
        <PageContext.Provider value={page}>
          <Board game={frame} acting={frame.acting} picker={pickerFor(frame, page)} />
        </PageContext.Provider>,
        element,
      );
  };
}

/** Its children go to the page's tray. */
export function InTray({ children }: { children: ComponentChildren }) {
  return createPortal(children, usePage().tray);
}

import type { Frame, GameEvent, TableSeat } from "@rapsheet/client/table";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { IsolatedName, seatClass } from "../../ui/Names.tsx";
import { usePage } from "./table.tsx";

interface Props {
  game: Frame;
  acting: GameEvent | undefined;
  seat: number;
  piece?: ComponentChildren;
  /** Shown at the end of the name's line. */
  aside?: ComponentChildren;
  children?: ComponentChildren;
}

/** What lies in front of one player. */
export function Mat({ game, acting, seat, piece, aside, children }: Props) {
  const [page, slot] = [usePage(), useRef<HTMLSpanElement>(null)];
  useLayoutEffect(() => slot.current?.replaceChildren(page.nameplate(seat)), [seat]);
  return (
    <li class="mat" aria-current={game.waitingFor.includes(seat) || acting?.fields.seat === seat}>
      <div class="mat-head">
        <span class={seatClass(seat)}>{piece}</span>
        <span ref={slot} class="nameplate" />
        {aside}
      </div>
      {children}
    </li>
  );
}

/** A seat's name, in its colour. */
export function Name({ seats, seat }: { seats: readonly TableSeat[]; seat: number }) {
  const { name = "", bot } = seats[seat] ?? {};
  return <IsolatedName name={name} class={`name ${seatClass(seat)}`} bot={bot} />;
}

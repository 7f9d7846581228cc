import type { Game } from "@rapsheet/client";
import type { ComponentChildren } from "preact";
import { SeatClock } from "../play/Clock.tsx";
import { isOutOnTime } from "../play/history.ts";
import { Name, seatClass } from "../ui/Names.tsx";

interface Props {
  game: Game;
  seat: number;
  piece?: ComponentChildren;
  /** Shown at the end of the name's line. */
  aside?: ComponentChildren;
  children?: ComponentChildren;
}

/** What lies in front of one player. */
export function Mat({ game, seat, piece, aside, children }: Props) {
  const active = game.waitingFor.includes(seat);
  const holder = game.seats[seat];
  const notes = [
    seat === game.yourSeat && "you",
    holder && isOutOnTime(holder) ? "out of time" : holder?.resigned && "resigned",
    holder?.removed && "account deleted",
    holder?.autopilot && "on autopilot",
    game.result?.winners.includes(seat) && "winner",
    active && "to move",
  ];
  return (
    <li class="mat" aria-current={active}>
      <div class="mat-head">
        <span class={seatClass(seat)}>{piece}</span>
        <span class="mat-name">
          <Name seats={game.seats} seat={seat} />
          <small>{notes.filter(Boolean).join(" · ")}</small>
        </span>
        {holder && <SeatClock game={game} seat={holder} />}
        {aside}
      </div>
      {children}
    </li>
  );
}

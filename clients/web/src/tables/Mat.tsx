import type { Game } from "@rapsheet/client";
import type { ComponentChildren } from "preact";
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
  const notes = [
    seat === game.yourSeat && "you",
    game.seats[seat]?.resigned && "resigned",
    game.seats[seat]?.removed && "account deleted",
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
        {aside}
      </div>
      {children}
    </li>
  );
}

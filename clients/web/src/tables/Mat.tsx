import { anyUnpack } from "@bufbuild/protobuf/wkt";
import { type Event, type Game, registry } from "@rapsheet/client";
import type { ComponentChildren } from "preact";
import { t } from "../i18n/index.ts";
import { SeatClock } from "../play/Clock.tsx";
import { isOutOnTime } from "../play/history.ts";
import { Name, seatClass } from "../ui/Names.tsx";

interface Props {
  game: Game;
  acting: Event | undefined;
  seat: number;
  piece?: ComponentChildren;
  /** Shown at the end of the name's line. */
  aside?: ComponentChildren;
  children?: ComponentChildren;
}

/** What lies in front of one player. */
export function Mat({ game, acting, seat, piece, aside, children }: Props) {
  const active = game.waitingFor.includes(seat);
  const holder = game.seats[seat];
  const notes = [
    seat === game.yourSeat && t("you"),
    holder && isOutOnTime(holder) ? t("out of time") : holder?.resigned && t("resigned"),
    holder?.removed && t("out of the game"),
    holder?.autopilot && t("on autopilot"),
    game.result?.winners.includes(seat) && t("winner"),
    active && t("to move"),
  ];
  return (
    <li class="mat" aria-current={active || actorOf(acting) === seat}>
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

/** The seat that an event is about, if it names one. */
function actorOf(event: Event | undefined) {
  const payload = event?.payload && anyUnpack(event.payload, registry);
  return payload && "seat" in payload ? payload.seat : undefined;
}

import type { Game } from "@rapsheet/client";
import { t } from "../i18n/index.ts";
import { SeatClock } from "../play/Clock.tsx";
import { isOutOnTime } from "../play/history.ts";
import { Name, seatClass } from "../ui/Names.tsx";

/** A seat's name, status and clock. */
export function Nameplate({ game, seat }: { game: Game; seat: number }) {
  const holder = game.seats[seat];
  const notes = [
    seat === game.yourSeat && t("you"),
    holder && isOutOnTime(holder) ? t("out of time") : holder?.resigned && t("resigned"),
    holder?.removed && t("out of the game"),
    holder?.forfeited && t("forfeited"),
    game.awaySeats.includes(seat) && t("away"),
    holder?.autopilot && t("on autopilot"),
    game.result?.winners.includes(seat) && t("winner"),
    game.waitingFor.includes(seat) && t("to move"),
  ];
  return (
    <>
      <span class="mat-name">
        <Name seats={game.seats} seat={seat} />
        <small>{notes.filter(Boolean).join(" · ")}</small>
      </span>
      {holder && <SeatClock game={game} seat={holder} />}
    </>
  );
}

export function SeatList({ game, seats }: { game: Game; seats: number[] }) {
  if (!seats.length) return null;
  return (
    <ul class="mats" aria-label={t("Players")}>
      {seats.map((seat) => (
        <li key={seat} class="mat" aria-current={game.waitingFor.includes(seat)}>
          <div class="mat-head">
            <span class={seatClass(seat)}>{seat + 1}</span>
            <Nameplate game={game} seat={seat} />
          </div>
        </li>
      ))}
    </ul>
  );
}

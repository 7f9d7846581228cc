import { durationMs } from "@bufbuild/protobuf/wkt";
import type { Game, Seat } from "@rapsheet/client";
import { useEffect, useState } from "preact/hooks";
import { t } from "../i18n/index.ts";
import { duration, nameOf } from "../ui/words.ts";
import { serverClock } from "./time.ts";

const HURRY_SECONDS = 10;

function useTicks(running: boolean) {
  const [, tick] = useState(0);
  useEffect(() => {
    if (!running) return;
    const timer = setInterval(() => tick(Date.now()), 250);
    return () => clearInterval(timer);
  }, [running]);
}

/** The player's own time if it runs, or else that of the seat which will run out first. */
export function Clock({ game }: { game: Game }) {
  useTicks(!!game.deadline);
  if (!game.deadline) return null;

  const { clock, moveTimeout, seats, yourSeat } = game;
  const own = seats.find(({ seat, deadline }) => seat === yourSeat && deadline);
  const running = own ? [own] : seats.filter(({ seat }) => game.waitingFor.includes(seat));
  const times = running.flatMap(({ seat }) => serverClock.value.timeLeftMs(game, seat) ?? []);
  if (!times.length) return null;

  const left = Math.min(...times) / 1000;
  const parts = [moveTimeout, clock?.perTurn, clock?.bank];
  const whole = parts.reduce((sum, part) => sum + (part ? durationMs(part) / 1000 : 0), 0);
  return (
    <span class={left < HURRY_SECONDS ? "clock hurry" : "clock"} role="timer">
      {t("{time} left", { time: duration(moveTimeout ? Math.min(left, whole) : left) })}
      <progress value={left} max={whole} aria-hidden="true" />
    </span>
  );
}

/** A seat's clock, on its mat. Bots are not timed. */
export function SeatClock({ game, seat }: { game: Game; seat: Seat }) {
  useTicks(!!seat.deadline);
  const millis = serverClock.value.timeLeftMs(game, seat.seat);
  if (millis === undefined || !(seat.timeLeft || seat.deadline)) return null;
  if (seat.bot || (seat.resigned && !seat.timedOut)) return null;

  const hurry = millis < 1000 * HURRY_SECONDS && "hurry";
  return (
    <span
      class={["seat-clock", seat.deadline && "running", hurry].filter(Boolean).join(" ")}
      role="timer"
      aria-label={t("Clock of {name}", { name: nameOf(game.seats, seat.seat) })}
    >
      {duration(millis / 1000)}
    </span>
  );
}

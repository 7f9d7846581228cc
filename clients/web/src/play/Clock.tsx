import { durationMs } from "@bufbuild/protobuf/wkt";
import type { Game, Seat } from "@rapsheet/client";
import { useRef } from "preact/hooks";
import { useOutage } from "../connection.ts";
import { t } from "../i18n/index.ts";
import { useTicks } from "../ui/browser.ts";
import { duration, nameOf } from "../ui/words.ts";
import { serverClock } from "./time.ts";

const HURRY_SECONDS = 10;

/** The time to show. It stands still while the server may be down, since that time comes back. */
function useCountdown(running: boolean, millis: number | undefined) {
  const paused = useOutage() === "unreachable" && running;
  const shown = useRef(millis);
  useTicks(running && !paused);
  if (!paused || shown.current === undefined) shown.current = millis;
  return shown.current;
}

/** The player's own time if it runs, or else that of the seat which will run out first. */
export function Clock({ game }: { game: Game }) {
  const { clock, moveTimeout, seats, yourSeat } = game;
  const own = seats.find(({ seat, deadline }) => seat === yourSeat && deadline);
  const running = own ? [own] : seats.filter(({ seat }) => game.waitingFor.includes(seat));
  const times = running.flatMap(({ seat }) => serverClock.value.timeLeftMs(game, seat) ?? []);
  const millis = useCountdown(!!game.deadline, times.length ? Math.min(...times) : undefined);
  if (!game.deadline || millis === undefined) return null;

  const left = millis / 1000;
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
  const millis = useCountdown(!!seat.deadline, serverClock.value.timeLeftMs(game, seat.seat));
  if (millis === undefined || !(seat.timeLeft || seat.deadline)) return null;
  if (seat.bot || seat.forfeited || (seat.resigned && !seat.timedOut)) return null;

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

// A table's time limit, takebacks and autopilot: as fields of a form, and in words.
import { type Duration, durationFromMs, durationMs } from "@bufbuild/protobuf/wkt";
import { type Clock, type Game, OnExpiry } from "@rapsheet/client";
import { useState } from "preact/hooks";
import { Choice } from "../ui/Choice.tsx";
import { counted, duration } from "../ui/words.ts";

const [MINUTE, HOUR, DAY] = [60, 3600, 86_400];
const seconds = (count: number) => durationFromMs(1000 * count);

type Times = Pick<Clock, "perTurn" | "bank" | "increment">;

export const PACES = new Map<string, Times>([
  ["Blitz", { bank: seconds(3 * MINUTE), increment: seconds(3) }],
  ["Relaxed", { perTurn: seconds(MINUTE), bank: seconds(15 * MINUTE) }],
  ["A turn a day", { perTurn: seconds(DAY), bank: seconds(2 * DAY) }],
]);

const TIMEOUTS: [number, string][] = [
  [0, "No limit"],
  [15, "15 seconds"],
  [MINUTE, "1 minute"],
  [5 * MINUTE, "5 minutes"],
  [DAY, "1 day"],
];

const EXPIRIES: [OnExpiry, string][] = [
  [OnExpiry.FORFEIT, "Forfeit"],
  [OnExpiry.BOT, "A bot plays on"],
  [OnExpiry.DEFAULT_MOVES, "Default moves"],
];

export function PaceFields() {
  const [pace, setPace] = useState("");
  const times = PACES.get(pace);
  const paces = [...PACES.keys()].map((name): [string, string] => [name, name]);
  return (
    <>
      <Choice label="Pace" name="pace" of={[["", "No clock"], ...paces]} onChange={setPace} />
      {times ? (
        <>
          <Choice key="expiry" label="When time is up" name="expiry" of={EXPIRIES} />
          <small class="hint">Each player has {timesInWords(times)}.</small>
        </>
      ) : (
        <Choice key="timeout" label="Time for a move" name="timeout" of={TIMEOUTS} />
      )}
    </>
  );
}

export function CasualFields() {
  return (
    <div class="buttons casual">
      <label>
        <input type="checkbox" name="takebacks" /> Allow takebacks
      </label>
      <label>
        <input type="checkbox" name="autopilot" /> Allow autopilot
      </label>
      <small>A game in which either is used does not count for the leaderboard.</small>
    </div>
  );
}

export function readTerms(form: FormData) {
  const times = PACES.get(String(form.get("pace")));
  return {
    clock: times && { ...times, onExpiry: Number(form.get("expiry")) },
    moveTimeout: seconds(Number(form.get("timeout"))),
    allowTakebacks: form.has("takebacks"),
    allowAutopilot: form.has("autopilot"),
  };
}

/** The name of the pace that a clock has, or else its times. */
export function paceInWords(clock: Clock) {
  const times = timesInWords(clock);
  return [...PACES].find(([, each]) => timesInWords(each) === times)?.[0] ?? times;
}

/** One sentence for each term that a player should know before sitting down. */
export function termsInWords({ clock, moveTimeout, allowTakebacks, allowAutopilot, rated }: Game) {
  const sentences = [
    moveTimeout && `${duration(durationMs(moveTimeout) / 1000)} a move.`,
    clock && `Each player has ${timesInWords(clock)}. ${expiryInWords(clock)}`,
    rated && "The game is rated.",
    allowTakebacks && "Takebacks are allowed.",
    allowAutopilot && "Autopilot is allowed.",
  ];
  return sentences.filter(Boolean).join(" ");
}

function expiryInWords({ onExpiry, bot }: Clock) {
  if (onExpiry === OnExpiry.BOT) return `When it is up, the ${bot} bot plays on.`;
  if (onExpiry === OnExpiry.DEFAULT_MOVES) return "When it is up, the server finishes the turn.";
  return "Running out forfeits the game.";
}

export function timesInWords({ perTurn, bank, increment }: Times) {
  const parts = [
    perTurn && `${exactly(perTurn)} a turn`,
    bank && `${exactly(bank)}${perTurn ? " in reserve" : ""}`,
  ];
  const gain = increment ? `, plus ${exactly(increment)} after each turn` : "";
  return parts.filter(Boolean).join(" and ") + gain;
}

function exactly(time: Duration) {
  const total = durationMs(time) / 1000;
  const units = [
    [DAY, "day"],
    [HOUR, "hour"],
    [MINUTE, "minute"],
  ] as const;
  const [size, unit] = units.find(([size]) => total % size === 0) ?? [1, "second"];
  return counted(total / size, unit);
}

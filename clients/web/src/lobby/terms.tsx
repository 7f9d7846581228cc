// A table's time limit, takebacks and autopilot: as fields of a form, and in words.
import { durationFromMs } from "@bufbuild/protobuf/wkt";
import { type Clock, OnExpiry, type TermsSet } from "@rapsheet/client";
import { useState } from "preact/hooks";
import { t } from "../i18n/index.ts";
import { Choice } from "../ui/Choice.tsx";
import { botName, DAY, exactly, MINUTE } from "../ui/words.ts";

const seconds = (count: number) => durationFromMs(1000 * count);

type Times = Pick<Clock, "perTurn" | "bank" | "increment">;

export const PACES = new Map<string, Times>([
  [t("Blitz"), { bank: seconds(3 * MINUTE), increment: seconds(3) }],
  [t("Relaxed"), { perTurn: seconds(MINUTE), bank: seconds(15 * MINUTE) }],
  [t("A turn a day"), { perTurn: seconds(DAY), bank: seconds(2 * DAY) }],
]);

const TIMEOUTS = [0, 15, MINUTE, 5 * MINUTE, DAY].map((limit): [number, string] => [
  limit,
  limit ? exactly(seconds(limit)) : t("No limit"),
]);

const EXPIRIES: [OnExpiry, string][] = [
  [OnExpiry.FORFEIT, t("Forfeit")],
  [OnExpiry.BOT, t("A bot plays on")],
  [OnExpiry.DEFAULT_MOVES, t("Default moves")],
];

export function PaceFields() {
  const [pace, setPace] = useState("");
  const times = PACES.get(pace);
  const paces = [...PACES.keys()].map((name): [string, string] => [name, name]);
  return (
    <>
      <Choice
        label={t("Pace")}
        name="pace"
        of={[["", t("No clock")], ...paces]}
        onChange={setPace}
      />
      {times ? (
        <>
          <Choice key="expiry" label={t("When time is up")} name="expiry" of={EXPIRIES} />
          <small class="hint">{clockInWords(times)}</small>
        </>
      ) : (
        <Choice key="timeout" label={t("Time for a move")} name="timeout" of={TIMEOUTS} />
      )}
    </>
  );
}

export function CasualFields() {
  return (
    <div class="buttons casual">
      <label>
        <input type="checkbox" name="takebacks" /> {t("Allow takebacks")}
      </label>
      <label>
        <input type="checkbox" name="autopilot" /> {t("Allow autopilot")}
      </label>
      <small>{t("A game in which either is used does not count for the leaderboard.")}</small>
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

export const clockInWords = (clock: Times) =>
  t("Each player has {times}.", { times: timesInWords(clock) });

/** One sentence for each term that a player should know before sitting down. */
export function termsInWords(moveTimeoutMillis: number, terms?: TermsSet) {
  const { clock, rated, allowTakebacks, allowAutopilot } = terms ?? {};
  const time = exactly(durationFromMs(moveTimeoutMillis));
  const limit = moveTimeoutMillis ? t("{time} a move.", { time }) : t("There is no time limit.");
  const sentences = [
    clock ? `${clockInWords(clock)} ${expiryInWords(clock)}` : limit,
    rated ? t("The game is rated.") : t("The game is not rated."),
    allowTakebacks && t("Takebacks are allowed."),
    allowAutopilot && t("Autopilot is allowed."),
  ];
  return sentences.filter(Boolean).join(" ");
}

function expiryInWords({ onExpiry, bot }: Clock) {
  if (onExpiry === OnExpiry.BOT) return t("When it is up, {bot} plays on.", { bot: botName(bot) });
  if (onExpiry === OnExpiry.DEFAULT_MOVES) return t("When it is up, the server finishes the turn.");
  return t("Running out forfeits the game.");
}

function timesInWords(clock: Times) {
  const [turn, bank, gain] = [clock.perTurn, clock.bank, clock.increment].map(
    (time) => time && exactly(time),
  );
  const turnOnly = turn && t("{turn} a turn", { turn });
  const both = turn && bank && t("{turn} a turn and {bank} in reserve", { turn, bank });
  const time = both ?? turnOnly ?? bank ?? "";
  return gain ? t("{time}, plus {gain} after each turn", { time, gain }) : time;
}

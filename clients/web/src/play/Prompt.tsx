import type { Game, LegalMove, Seat } from "@rapsheet/client";
import type { Frame } from "@rapsheet/client/table";
import { t, tn } from "../i18n/index.ts";
import type { Table } from "../tables/table.ts";
import { Sentence } from "../ui/Names.tsx";
import { listSeats } from "../ui/words.ts";
import { AutoPass } from "./AutoPass.tsx";
import { Clock } from "./Clock.tsx";
import { describe, isOut, isOutOnTime, ownSeat } from "./history.ts";
import { Outcome } from "./Outcome.tsx";
import { Paused } from "./Paused.tsx";
import type { Scene } from "./pacer.ts";
import type { Picker } from "./picker.ts";

interface Props {
  scene: Scene;
  table: Table;
  frame: Frame;
  picker: Picker;
  /** Whether the player's move is on its way to the server. */
  sending: boolean;
  play(move: LegalMove): void;
  skip(): void;
}

/** The bar above the board: what is happening, or what is asked of the player. */
export function Prompt(props: Props) {
  const { game, events, acting } = props.scene;
  if (acting) {
    return (
      <section class="prompt">
        <p>
          <Sentence seats={game.seats} text={describe(acting, events)} />
        </p>
        <button type="button" class="quiet skip" data-harmless onClick={props.skip}>
          {t("Skip")}
        </button>
      </section>
    );
  }
  if (game.result) return <Outcome game={game} events={events} result={game.result} />;
  if (game.pause) return <Paused game={game} pause={game.pause} />;
  if (!game.legalMoves.length) return <Waiting game={game} sending={props.sending} />;
  return <Asking {...props} />;
}

function Waiting({ game, sending }: { game: Game; sending: boolean }) {
  const seat = ownSeat(game);
  return (
    <section class="prompt">
      <p role="status" tabindex={-1}>
        {seat && isOut(seat) && (
          <>
            <strong>{t("You are out")}</strong> {whyOut(seat)}{" "}
          </>
        )}
        <Sentence
          seats={game.seats}
          text={sending ? t("Sending your move…") : whoIsAwaited(game)}
        />
      </p>
      <Clock game={game} />
    </section>
  );
}

function whoIsAwaited({ waitingFor, yourSeat, awaySeats }: Game) {
  const others = waitingFor.filter((each) => each !== yourSeat);
  if (!others.length) return t("Waiting for the server…");
  if (others.every((each) => awaySeats.includes(each))) {
    return tn(
      "Waiting for {seats}, who is away…",
      "Waiting for {seats}, who are away…",
      others.length,
      {
        seats: listSeats(others),
      },
    );
  }
  return tn("Waiting for {seats}…", "Waiting for {seats}…", others.length, {
    seats: listSeats(others),
  });
}

function whyOut(seat: Seat) {
  if (seat.timedOut) return t("Your time ran out.");
  if (isOutOnTime(seat)) return t("Your time ran out three times in a row.");
  if (seat.forfeited) return t("An operator has forfeited your seat.");
  return t("You have resigned.");
}

function Asking({ scene: { game }, table, frame, picker, play }: Props) {
  const say = (text: string) => <Sentence seats={game.seats} text={text} />;
  const { text, urgent, onlyPass } = table.ask(frame);
  const pass = onlyPass && game.legalMoves.length === 1 ? game.legalMoves[0] : undefined;
  return (
    <section class={urgent ? "prompt asking urgent" : "prompt asking"}>
      <p role="status" tabindex={-1}>
        <strong>{urgent ? t("Your call") : t("Your move")}</strong>{" "}
        {say((pass && onlyPass) || text)}
      </p>
      {pass && <AutoPass game={game} pass={() => play(pass)} />}
      {picker.ready.map((move) => (
        <button key={move.description} type="button" class="move" onClick={() => play(move)}>
          {say(move.description)}
        </button>
      ))}
      {picker.picked.length > 0 && (
        <button type="button" class="quiet" data-harmless onClick={picker.clear}>
          {t("Back")}
        </button>
      )}
      <Clock game={game} />
    </section>
  );
}

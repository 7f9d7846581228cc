import type { Game, LegalMove, Result } from "@rapsheet/client";
import { Changes } from "../ratings/Changes.tsx";
import { links } from "../routes.ts";
import type { Table } from "../tables/table.ts";
import { Sentence } from "../ui/Names.tsx";
import { listSeats } from "../ui/words.ts";
import { Clock } from "./Clock.tsx";
import type { Scene } from "./pacer.ts";
import type { Picker } from "./picker.ts";
import { Rematch } from "./Rematch.tsx";

interface Props {
  scene: Scene;
  table: Table;
  picker: Picker;
  play(move: LegalMove): void;
  skip(): void;
}

/** The bar above the board: what is happening, or what is asked of the player. */
export function Prompt({ scene: { game, acting }, table, picker, play, skip }: Props) {
  const say = (text: string) => <Sentence seats={game.seats} text={text} />;
  if (acting) {
    return (
      <section class="prompt">
        <p>{say(acting.description)}</p>
        <button type="button" class="quiet" onClick={skip}>
          Skip
        </button>
      </section>
    );
  }
  if (game.result) {
    const mayPlayAgain = game.yourSeat !== undefined && !game.seats.some(({ removed }) => removed);
    return (
      <section class="prompt result">
        <p role="status">
          <strong>{headline(game, game.result)}</strong> {say(game.result.description)}
        </p>
        {game.rated && <Changes game={game} />}
        {mayPlayAgain && <Rematch game={game} />}
        <a href={links.replay(game.id)}>Watch the replay</a>
        <a href={links.lobby}>Back to the lobby</a>
      </section>
    );
  }
  if (!game.legalMoves.length || !game.view) {
    const others = game.waitingFor.filter((seat) => seat !== game.yourSeat);
    return (
      <section class="prompt">
        <p role="status">{say(others.length ? `Waiting for ${listSeats(others)}…` : "…")}</p>
        <Clock game={game} />
      </section>
    );
  }
  const { text, urgent } = table.ask(game.view, picker.picked);
  return (
    <section class={urgent ? "prompt asking urgent" : "prompt asking"}>
      <p role="status">
        <strong>{urgent ? "Your call" : "Your move"}</strong> {say(text)}
      </p>
      {picker.ready.map((move) => (
        <button key={move.description} type="button" class="move" onClick={() => play(move)}>
          {say(move.description)}
        </button>
      ))}
      {picker.picked.length > 0 && (
        <button type="button" class="quiet" onClick={picker.clear}>
          Back
        </button>
      )}
      <Clock game={game} />
    </section>
  );
}

function headline({ yourSeat, scenario, seats }: Game, { winners, objectiveMet }: Result) {
  if (seats.some(({ seat, timedOut }) => seat === yourSeat && timedOut)) return "You lose on time";
  if (yourSeat === undefined || !winners.length) return "Game over";
  if (scenario) return objectiveMet ? "Objective met!" : "Objective missed";
  return winners.includes(yourSeat) ? "You win!" : "You lose";
}

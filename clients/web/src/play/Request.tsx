import type { Game, Proposal, Takeback } from "@rapsheet/client";
import { t, tn } from "../i18n/index.ts";
import { Action } from "../ui/Action.tsx";
import { listSeats } from "../ui/words.ts";
import { Notice } from "./Notice.tsx";

interface Props {
  game: Game;
  request: Takeback | Proposal;
  /** Who asks for what. */
  asks: string;
  /** What a yes would mean. Only those who can answer are told. */
  effect: string;
  /** The label of the yes. */
  yes: string;
  /** The question before a yes that ends the game. */
  confirm?: string | undefined;
  canAnswer: boolean;
  answer(accept: boolean): Promise<unknown>;
}

/** A takeback or a proposal that awaits answers: the buttons for one, or else whose are missing. */
export function Request({ game, request, asks, effect, yes, confirm, canAnswer, answer }: Props) {
  // The key gives each request new buttons, so that a press meant for one cannot answer the next.
  const { waitingFor, requestVersion } = request;
  if (!canAnswer) {
    const waits = tn("{seats} has yet to agree.", "{seats} have yet to agree.", waitingFor.length, {
      seats: listSeats(waitingFor),
    });
    return <Notice key={requestVersion} game={game} text={`${asks} ${waits}`} />;
  }
  return (
    <Notice key={requestVersion} game={game} text={`${asks} ${effect}`}>
      <Action confirm={confirm} run={() => answer(true)}>
        {yes}
      </Action>
      <Action quiet run={() => answer(false)}>
        {t("Decline")}
      </Action>
    </Notice>
  );
}

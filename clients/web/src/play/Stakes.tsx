// What a game counts for.
import * as pb from "@rapsheet/client";
import { type Event, type Game, unpack } from "@rapsheet/client";
import { t } from "../i18n/index.ts";
import { useRated } from "../ratings/counted.ts";
import { sinceLastMove } from "./history.ts";
import { Notice } from "./Notice.tsx";
import type { Scene } from "./pacer.ts";

const COUNTS_FOR_NOTHING = t("It counts for no rating, leaderboard or campaign.");

export const ROLLED_BACK = `${t("A casual game: the server was restored from an earlier state, so the dice to come may have been known.")} ${COUNTS_FOR_NOTHING}`;

export const isRollback = ({ payload }: Event) => !!unpack(payload, pb.RollbackNotedSchema);

/** One word, for the masthead. */
export function StakesTag({ game }: { game: Game }) {
  const rated = useRated(game);
  if (rated === undefined) return null;
  const word = rated ? t("Rated") : game.casual ? t("Casual") : t("Not rated");
  return <span class={rated ? "stakes rated" : "stakes"}>{word}</span>;
}

/** The same in a sentence, with the reason if the game has become casual. */
export function Stakes({ game, events }: Scene) {
  const rated = useRated(game);
  if (rated === undefined) return null;
  const plain = rated ? t("The game is rated.") : t("The game is not rated.");
  return <small>{game.casual ? whyCasual(events) : plain}</small>;
}

/** Nobody at the table has caused a rollback, so all are told of it. */
export function RollbackNotice({ game, events }: Scene) {
  if (!game.casual || !sinceLastMove(game, events).some(isRollback)) return null;
  return <Notice game={game} text={ROLLED_BACK} />;
}

function whyCasual(events: Event[]) {
  if (events.some(isRollback)) return ROLLED_BACK;
  const why = events.some(({ payload }) => unpack(payload, pb.TakenBackSchema))
    ? t("A casual game: a move was taken back.")
    : t("A casual game: a bot or another player has played for a seat.");
  return `${why} ${COUNTS_FOR_NOTHING}`;
}

import * as pb from "@rapsheet/client";
import { type Event, type Game, unpack } from "@rapsheet/client";
import { api } from "../api.ts";
import { t } from "../i18n/index.ts";
import { isOfTheRules, sinceLastMove } from "./history.ts";
import { Notice } from "./Notice.tsx";
import type { Scene } from "./pacer.ts";
import { Request } from "./Request.tsx";

/** An open request to take a move back, or else what became of the last one. */
export function Takeback({ game, events }: Scene) {
  const { takeback } = game;
  if (!game.allowTakebacks) return null;
  if (!takeback) {
    const text = game.proposal ? "" : outcome(game, events);
    return text ? <Notice game={game} text={text} /> : null;
  }
  const yours = takeback.seat === game.yourSeat;
  const asks = yours
    ? t("You asked to take back your last move.")
    : t("Seat {seat} asks to take back their last move.", { seat: takeback.seat });
  return (
    <Request
      game={game}
      request={takeback}
      asks={asks}
      effect={t("All that followed it is undone too.")}
      yes={t("Allow")}
      canAnswer={game.canAnswerTakeback}
      answer={(accept) => api.answerTakeback(game, accept)}
    />
  );
}

/** How the last request ended. Shown until the player's next move, or any move for a spectator. */
function outcome(game: Game, events: Event[]) {
  const { yourSeat } = game;
  let [text, asking] = ["", false];
  for (const event of sinceLastMove(game, events)) {
    const request = unpack(event.payload, pb.TakebackRequestedSchema);
    const answer = unpack(event.payload, pb.TakebackAnsweredSchema);
    const taken = unpack(event.payload, pb.TakenBackSchema);
    if (request) {
      [text, asking] = ["", request.seat === yourSeat];
    } else if (answer && !answer.accept) {
      const { seat } = answer;
      text = seat === yourSeat ? "" : t("Seat {seat} declined the takeback.", { seat });
      asking = false;
    } else if (taken) {
      const { seat } = taken;
      text =
        seat === yourSeat
          ? t("Your move is taken back.")
          : t("Seat {seat} took a move back.", { seat });
      asking = false;
    } else if (asking && isOfTheRules(event)) {
      text = t("Play went on, so your move is not taken back.");
    }
  }
  return text;
}

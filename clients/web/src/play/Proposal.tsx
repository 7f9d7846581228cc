import * as pb from "@rapsheet/client";
import { type Event, type Game, ProposalKind, unpack } from "@rapsheet/client";
import { api } from "../api.ts";
import { t } from "../i18n/index.ts";
import { exactly } from "../ui/words.ts";
import { isOfTheRules, sinceLastMove } from "./history.ts";
import { Notice } from "./Notice.tsx";
import type { Scene } from "./pacer.ts";
import { Request } from "./Request.tsx";

/** An open proposal to draw, abort or pause, or else the latest news of one or of a gift of time. */
export function Proposal({ game, events }: Scene) {
  const { proposal } = game;
  if (!proposal) {
    const latest = game.takeback ? undefined : news(game, events);
    return latest ? <Notice key={latest.version} game={game} text={latest.text} /> : null;
  }
  return (
    <Request
      game={game}
      request={proposal}
      {...inWords(proposal, proposal.seat === game.yourSeat)}
      canAnswer={game.canAnswerProposal}
      answer={(accept) => api.answerProposal(game, accept)}
    />
  );
}

function inWords({ kind, seat, duration }: pb.Proposal, yours: boolean) {
  if (kind === ProposalKind.DRAW) {
    return {
      asks: yours ? t("You offered a draw.") : t("Seat {seat} offers a draw.", { seat }),
      effect: t("The game would end with no winner."),
      yes: t("Accept the draw"),
      confirm: t("Really a draw?"),
    };
  }
  if (kind === ProposalKind.ABORT) {
    return {
      asks: yours
        ? t("You asked to abort the game.")
        : t("Seat {seat} asks to abort the game.", { seat }),
      effect: t("It would count for nothing."),
      yes: t("Agree to abort"),
      confirm: t("Really abort?"),
    };
  }
  const time = duration ? exactly(duration) : "";
  return {
    asks: yours
      ? t("You asked for a pause of {time}.", { time })
      : t("Seat {seat} asks for a pause of {time}.", { seat, time }),
    effect: t("It ends sooner only if all are ready."),
    yes: t("Agree to pause"),
  };
}

/** Shown until the player's next move, or any move for a spectator. */
function news(game: Game, events: Event[]) {
  const { yourSeat } = game;
  let [text, version, asking] = ["", 0, false];
  for (const event of sinceLastMove(game, events)) {
    const { payload } = event;
    const proposed = unpack(payload, pb.ProposedSchema);
    const answer = unpack(payload, pb.ProposalAnsweredSchema);
    if (proposed || unpack(payload, pb.PausedSchema)) {
      [text, asking] = ["", !!proposed && proposed.seat === yourSeat];
    } else if (answer && !answer.accept) {
      const { seat } = answer;
      text = seat === yourSeat ? "" : t("Seat {seat} declined the proposal.", { seat });
      asking = false;
    } else if (asking && isOfTheRules(event)) {
      [text, asking] = [t("Play went on, so your proposal has lapsed."), false];
    } else if (unpack(payload, pb.TimeGivenSchema)) text = event.description;
    else continue;
    version = event.version;
  }
  return text ? { text, version } : undefined;
}

import { type DescribeGameTypeResponse, type Game, ProposalKind } from "@rapsheet/client";
import { api } from "../api.ts";
import { t } from "../i18n/index.ts";
import { Action } from "../ui/Action.tsx";
import { usualBot } from "../ui/words.ts";
import { ownSeat } from "./history.ts";
import { Offers } from "./Offers.tsx";

/** What a player can do in a running game besides moving. These go into the action bar. */
export function SeatActions({ game, type }: { game: Game; type: DescribeGameTypeResponse }) {
  const gameId = game.id;
  return (
    <>
      {game.allowTakebacks && (
        <Action
          quiet
          disabled={!game.canRequestTakeback}
          run={() => api.games.requestTakeback({ gameId })}
        >
          {t("Take back")}
        </Action>
      )}
      {game.allowAutopilot && (
        <Action
          quiet
          disabled={!game.canSetAutopilot || !!ownSeat(game)?.autopilot}
          confirm={t("Let a bot play?")}
          run={() => api.games.setAutopilot({ gameId, bot: usualBot(type.bots) })}
        >
          {t("Autopilot")}
        </Action>
      )}
      {game.allowAgreements && <Offers game={game} />}
      {/* The keys withdraw the one's question when the other takes its place. */}
      {game.canAbort ? (
        <Action
          key="abort"
          quiet
          confirm={t("Really abort?")}
          run={() => api.games.propose({ gameId, kind: ProposalKind.ABORT })}
        >
          {t("Abort")}
        </Action>
      ) : (
        <Action
          key="resign"
          quiet
          confirm={t("Really resign?")}
          run={() => api.games.resign({ gameId })}
        >
          {t("Resign")}
        </Action>
      )}
    </>
  );
}

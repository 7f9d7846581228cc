import { Code, GameStatus, Refusal } from "@rapsheet/client";
import { useState } from "preact/hooks";
import { t } from "../i18n/index.ts";
import { Invitation } from "../lobby/Invitation.tsx";
import { WaitingRoom } from "../lobby/WaitingRoom.tsx";
import { Alarm } from "../proof/Alarm.tsx";
import { links } from "../routes.ts";
import { DeadEnd } from "../ui/DeadEnd.tsx";
import { Sentence } from "../ui/Names.tsx";
import { Pending } from "../ui/Pending.tsx";
import { LiveTable } from "./LiveTable.tsx";
import { useLiveGame } from "./live.ts";

interface Props {
  gameId: string;
  invite: string;
}

export function GamePage(props: Props) {
  // A private game cannot be seen until one has joined it, so joining loads the page anew.
  const [joined, setJoined] = useState(false);
  return <Visit key={joined} {...props} onJoined={() => setJoined(true)} />;
}

function Visit({ gameId, invite, onJoined }: Props & { onJoined(): void }) {
  const { live, error } = useLiveGame(gameId);
  if (invite && error instanceof Refusal && error.code === Code.NotFound) {
    return <Invitation gameId={gameId} inviteCode={invite} onJoined={onJoined} />;
  }
  if (!live) return <Pending error={error} />;
  const { game } = live.scene;
  return (
    <>
      <Alarm check={live.check} />
      {game.view ? (
        <LiveTable {...live} />
      ) : game.status === GameStatus.OPEN ? (
        <WaitingRoom game={game} type={live.type} />
      ) : (
        <DeadEnd title={t("This game never started")}>
          <Sentence seats={game.seats} text={game.result?.description ?? ""} />{" "}
          {game.rematchOf && <a href={links.game(game.rematchOf)}>{t("Back to the last game")}</a>}
        </DeadEnd>
      )}
    </>
  );
}

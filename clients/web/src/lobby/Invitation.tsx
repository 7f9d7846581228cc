import { Refusal } from "@rapsheet/client";
import { api } from "../api.ts";
import { useLoaded } from "../calls.ts";
import { t } from "../i18n/index.ts";
import { takeSeat } from "../proof/seats.ts";
import { player } from "../session.ts";
import { Cover, withBox } from "../tables/box.tsx";
import { Action } from "../ui/Action.tsx";
import { useTitle } from "../ui/browser.ts";
import { DeadEnd } from "../ui/DeadEnd.tsx";
import { Pending } from "../ui/Pending.tsx";
import { Facts, loadFacts } from "./Facts.tsx";
import { NameForm } from "./NameForm.tsx";
import { REFRESH_MILLIS } from "./paging.tsx";

interface Props {
  gameId: string;
  inviteCode: string;
  onJoined(): void;
}

/** The join page of a private game. Until one has joined, only its events can be read. */
export function Invitation({ gameId, inviteCode, onJoined }: Props) {
  const { value: facts, error } = useLoaded(
    (signal) => loadFacts(gameId, inviteCode, signal),
    [gameId, inviteCode],
    REFRESH_MILLIS,
  );
  const gameType = facts?.created.gameType;
  const { value: type } = useLoaded(
    async (signal) =>
      gameType ? api.describeGameType({ gameType }, { signal }).then(withBox) : undefined,
    [gameType],
  );
  useTitle(t("Invitation"));
  const over = error instanceof Refusal && error.metadata.invitation;
  if (over) return <TooLate started={over === "started"} />;
  if (!facts || !type) return <Pending error={error} />;
  const join = () => takeSeat(gameId, inviteCode).then(onJoined);
  return (
    <section class="card box sheet">
      <Cover box={type.box} />
      <h1>{type.title}</h1>
      <p>{t("You are invited to a private table.")}</p>
      <Facts {...facts} box={type.box} />
      {player.value ? <Action run={join}>{t("Take a seat")}</Action> : <NameForm />}
    </section>
  );
}

function TooLate({ started }: { started: boolean }) {
  return (
    <DeadEnd
      title={started ? t("This game has started without you") : t("This table has been closed")}
    >
      {t("Your invitation was good, but the table takes no more players. Ask for a new one.")}
    </DeadEnd>
  );
}

import { useCallback } from "preact/hooks";
import { api } from "../api.ts";
import { useLoaded } from "../calls.ts";
import { takeSeat } from "../proof/seats.ts";
import { player } from "../session.ts";
import { Action } from "../ui/Action.tsx";
import { Pending } from "../ui/Pending.tsx";
import { NameForm } from "./NameForm.tsx";

interface Props {
  gameId: string;
  inviteCode: string;
  onJoined(): void;
}

/** The join page of a private game. Until one has joined, only its events can be read. */
export function Invitation({ gameId, inviteCode, onJoined }: Props) {
  const { value, error } = useLoaded(
    useCallback(
      (signal) => api.games.listEvents({ gameId, inviteCode, pageSize: 1 }, { signal }),
      [gameId, inviteCode],
    ),
  );
  if (!value) return <Pending error={error} />;
  const join = () => takeSeat(gameId, inviteCode).then(onJoined);
  return (
    <section class="card sheet">
      <h1>You are invited to a private table</h1>
      <p>{value.events[0]?.description}</p>
      {player.value ? <Action run={join}>Take a seat</Action> : <NameForm />}
    </section>
  );
}

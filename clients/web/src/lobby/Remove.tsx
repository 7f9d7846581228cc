import type { Game, Seat } from "@rapsheet/client";
import { useState } from "preact/hooks";
import { api } from "../api.ts";
import { attempt } from "../calls.ts";
import { t, tx } from "../i18n/index.ts";
import { Action } from "../ui/Action.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { Name } from "../ui/Names.tsx";
import { nameOf } from "../ui/words.ts";

/** The host's button beside a taken seat. */
export function Remove({ game, seat }: { game: Game; seat: number }) {
  const holder = game.seats.find((each) => each.seat === seat);
  if (!holder || seat === game.yourSeat) return null;
  // A new key closes the question if somebody else takes the seat meanwhile.
  return <RemoveHolder key={holder.playerId} game={game} holder={holder} />;
}

/** A bot goes at once. A player cannot come back, so the host is asked first. */
function RemoveHolder({ game: { id: gameId, seats }, holder }: { game: Game; holder: Seat }) {
  const { seat, playerId } = holder;
  const [asking, setAsking] = useState(false);
  const close = () => setAsking(false);
  const removeBot = () => attempt(() => api.games.removeBot({ gameId, seat }));
  return (
    <>
      <button
        type="button"
        class="quiet cross"
        aria-label={t("Remove {name}", { name: nameOf(seats, seat) })}
        onClick={playerId ? () => setAsking(true) : removeBot}
      />
      {asking && (
        <Dialog title={t("Remove this player?")} onClose={close}>
          <p>
            {tx("{name} loses the seat, and cannot join this table again.", {
              name: <Name seats={seats} seat={seat} />,
            })}
          </p>
          <p class="buttons">
            <Action run={() => api.games.kickPlayer({ gameId, playerId }).finally(close)}>
              {t("Remove for good")}
            </Action>
          </p>
        </Dialog>
      )}
    </>
  );
}

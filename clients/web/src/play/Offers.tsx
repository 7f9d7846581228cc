// The dialog in which a player proposes a draw, an abort or a pause, or gives time.
import { durationFromMs, durationMs } from "@bufbuild/protobuf/wkt";
import { type Clock, type Game, ProposalKind } from "@rapsheet/client";
import { useState } from "preact/hooks";
import { api } from "../api.ts";
import { t, tx } from "../i18n/index.ts";
import { Action } from "../ui/Action.tsx";
import { Choice } from "../ui/Choice.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { Name } from "../ui/Names.tsx";
import { DAY, exactly, HOUR, MINUTE } from "../ui/words.ts";
import { isOut } from "./history.ts";

const PAUSES = [5 * MINUTE, HOUR, DAY, 7 * DAY];

const ofSeconds = (seconds: number) => durationFromMs(1000 * seconds);

export function Offers({ game }: { game: Game }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" class="quiet" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        {t("More…")}
      </button>
      {open && <OffersDialog game={game} close={() => setOpen(false)} />}
    </>
  );
}

/** What cannot be asked for just now is disabled, not removed, so that no button moves. */
function OffersDialog({ game, close }: { game: Game; close(): void }) {
  const { id: gameId, clock } = game;
  const [pause, setPause] = useState(PAUSES[0] ?? DAY);
  const rivals = game.seats.filter((each) => each.seat !== game.yourSeat && !isOut(each));
  const people = rivals.filter(({ bot }) => !bot);
  const mayEnd = people.length > 0 && people.length === rivals.length; // a bot would decline
  // While `canAbort`, that proposal would end the game instead of asking.
  const allowed = (kind: ProposalKind) =>
    game.canPropose.includes(kind) && !(kind === ProposalKind.ABORT && game.canAbort);
  const proposal = (kind: ProposalKind, label: string, seconds = 0) => (
    <Action
      disabled={!allowed(kind)}
      run={() => api.games.propose({ gameId, kind, duration: ofSeconds(seconds) }).finally(close)}
    >
      {label}
    </Action>
  );
  return (
    <Dialog title={mayEnd ? t("Draw, abort or pause") : t("Take a break")} onClose={close}>
      <p>{people.length ? terms(game) : t("The bots will wait for you.")}</p>
      {mayEnd && (
        <p class="buttons">
          {proposal(ProposalKind.DRAW, t("Offer a draw"))}
          {proposal(ProposalKind.ABORT, t("Ask to abort"))}
        </p>
      )}
      <p class="buttons pausing">
        <Choice
          label={t("Length of the pause")}
          name="pause"
          of={PAUSES.map((seconds) => [seconds, exactly(ofSeconds(seconds))])}
          onChange={(seconds) => setPause(Number(seconds))}
        />
        {proposal(ProposalKind.PAUSE, people.length ? t("Ask for a pause") : t("Pause"), pause)}
      </p>
      {clock && people.length > 0 && (
        <p class="buttons">
          {people.map(({ seat }) => {
            const amount = giftFor(clock);
            return (
              <Action
                key={seat}
                quiet
                disabled={!game.canGiveTime}
                run={() => api.games.giveTime({ gameId, seat, amount }).finally(close)}
              >
                {tx("Give {name} {time}", {
                  name: <Name seats={game.seats} seat={seat} plain />,
                  time: exactly(amount),
                })}
              </Action>
            );
          })}
        </p>
      )}
    </Dialog>
  );
}

function terms({ proposal, takeback }: Game) {
  if (proposal || takeback) return t("Another request is waiting for its answer.");
  return t("All players must agree. You can ask for each once between two of your moves.");
}

/** A gift that suits the pace. */
function giftFor({ perTurn, bank }: Clock) {
  const seconds =
    [perTurn, bank].reduce((sum, time) => sum + (time ? durationMs(time) : 0), 0) / 1000;
  if (seconds >= DAY) return ofSeconds(6 * HOUR);
  return ofSeconds(seconds > 10 * MINUTE ? 2 * MINUTE : 30);
}

import type { Game } from "@rapsheet/client";
import { useEffect } from "preact/hooks";
import { api } from "../api.ts";
import { useLoaded } from "../calls.ts";
import { baseUrl } from "../connection.ts";
import { t, tc } from "../i18n/index.ts";
import { takeSeat } from "../proof/seats.ts";
import { go, links } from "../routes.ts";
import { player } from "../session.ts";
import { type BoxedType, Cover } from "../tables/box.tsx";
import { Action } from "../ui/Action.tsx";
import { Away } from "../ui/Away.tsx";
import { useTitle } from "../ui/browser.ts";
import { Copyable } from "../ui/Copyable.tsx";
import { Name } from "../ui/Names.tsx";
import { dateInWords, inWords } from "../ui/words.ts";
import { Facts, loadFacts } from "./Facts.tsx";
import { NameForm } from "./NameForm.tsx";
import { REFRESH_MILLIS } from "./paging.tsx";
import { Remove } from "./Remove.tsx";

const BOT_LEVELS = new Map([
  ["random", t("Random")],
  ["greedy", t("Greedy")],
  ["strong", t("Strong")],
]);

export function WaitingRoom({ game, type }: { game: Game; type: BoxedType }) {
  const gameId = game.id;
  const [hosting, seated] = [game.host === player.value?.id, game.yourSeat !== undefined];
  const reserved = game.seats.filter((seat) => seat.reserved);
  const expected = reserved.some((seat) => seat.playerId === player.value?.id);
  const mayJoin = !game.kicked && (!reserved.length || expected);
  const { value: facts } = useLoaded(
    (signal) => loadFacts(gameId, "", signal),
    [gameId],
    5 * REFRESH_MILLIS,
  );
  useTitle(type.title);
  // Put the invitation link in the address bar, since that is what people copy.
  useEffect(() => {
    if (!game.inviteCode) return;
    history.replaceState(history.state, "", links.game(gameId, game.inviteCode));
  }, [gameId, game.inviteCode]);

  async function leave() {
    await api.games.leaveGame({ gameId });
    if (!hosting) go(game.rematchOf ? links.game(game.rematchOf) : links.lobby);
  }

  return (
    <section class="card box sheet">
      <Cover box={type.box} />
      <h1>
        {type.title} <small>{kindOf(game)}</small>
      </h1>
      {facts && <Facts {...facts} box={type.box} />}
      <ol class="chairs" aria-label={t("Seats")}>
        {Array.from({ length: game.seatCount }, (_, seat) => (
          <li key={seat}>
            {game.seats.some((each) => each.seat === seat) ? (
              <Name seats={game.seats} seat={seat} />
            ) : (
              <i>{t("free")}</i>
            )}
            {seat === game.yourSeat && ` (${tc("after a name", "you")})`}
            {reserved.some((each) => each.seat === seat) ? (
              <i> {t("is expected")}</i>
            ) : (
              <Away game={game} seat={seat} />
            )}
            {hosting && !game.scenario && <Remove game={game} seat={seat} />}
          </li>
        ))}
      </ol>
      {game.kicked ? (
        <p role="status">
          {t("You were removed from this table.")}{" "}
          <a href={links.lobby}>{t("Back to the lobby")}</a>
        </p>
      ) : reserved.length ? (
        <Reservation game={game} yours={mayJoin} />
      ) : (
        <InviteLink game={game} />
      )}
      {seated && game.rematchOf && <p>{t("Stay on this page, or your offer may end.")}</p>}
      {!player.value && <NameForm />}
      {hosting && (
        <fieldset class="buttons">
          <legend>{t("Add a bot")}</legend>
          {type.bots.map((bot) => (
            <Action key={bot} quiet run={() => api.games.addBot({ gameId, bot })}>
              {BOT_LEVELS.get(bot) ?? inWords(bot)}
            </Action>
          ))}
        </fieldset>
      )}
      <p class="buttons">
        {player.value && !seated && mayJoin && (
          <Action run={() => takeSeat(gameId)}>{t("Take a seat")}</Action>
        )}
        {!seated && !!reserved.length && mayJoin && (
          <Action
            quiet
            confirm={t("Really decline?")}
            run={() => api.games.declineSeat({ gameId })}
          >
            {t("Decline")}
          </Action>
        )}
        {hosting && type.minSeats < game.seatCount && (
          <Action
            disabled={game.seats.length < type.minSeats}
            run={() => api.games.startGame({ gameId })}
          >
            {t("Start now")}
          </Action>
        )}
        {seated && (
          <Action quiet run={leave}>
            {game.rematchOf ? t("Withdraw") : t("Leave")}
          </Action>
        )}
        {hosting && (
          <Action
            quiet
            confirm={t("Really call it off?")}
            run={() => api.games.cancelGame({ gameId })}
          >
            {t("Call it off")}
          </Action>
        )}
      </p>
    </section>
  );
}

function kindOf(game: Game) {
  if (game.rematchOf) return game.private ? t("private rematch") : t("public rematch");
  return game.private ? t("private table") : t("public table");
}

function Reservation({ game: { deadline }, yours }: { game: Game; yours: boolean }) {
  return (
    <p>
      {yours ? t("A seat is reserved for you.") : t("Every seat is reserved.")}{" "}
      {deadline
        ? t("The game starts once all have joined, and is off if they have not by {time}.", {
            time: dateInWords(deadline),
          })
        : t("The game starts once all have joined.")}
    </p>
  );
}

function InviteLink({ game }: { game: Game }) {
  const link = new URL(links.game(game.id, game.inviteCode), baseUrl).href;
  return <Copyable label={t("Invite players with this link")} text={link} />;
}

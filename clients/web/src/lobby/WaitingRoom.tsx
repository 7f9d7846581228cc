import { timestampDate } from "@bufbuild/protobuf/wkt";
import type { DescribeGameTypeResponse, Game } from "@rapsheet/client";
import { useState } from "preact/hooks";
import { api } from "../api.ts";
import { attempt } from "../calls.ts";
import { takeSeat } from "../proof/seats.ts";
import { go, links } from "../routes.ts";
import { player } from "../session.ts";
import { tableFor } from "../tables/index.ts";
import { Action } from "../ui/Action.tsx";
import { Name } from "../ui/Names.tsx";
import { useTitle } from "../ui/title.ts";
import { inWords, nameOf } from "../ui/words.ts";
import { NameForm } from "./NameForm.tsx";
import { termsInWords } from "./terms.tsx";

export function WaitingRoom({ game, type }: { game: Game; type: DescribeGameTypeResponse }) {
  const gameId = game.id;
  const [hosting, seated] = [game.host === player.value?.id, game.yourSeat !== undefined];
  const reserved = game.seats.filter((seat) => seat.reserved);
  const mayJoin = !reserved.length || reserved.some((seat) => seat.playerId === player.value?.id);
  const { Cover } = tableFor(game.gameType).box;
  const terms = termsInWords(game);
  useTitle(type.title);

  async function leave() {
    await api.games.leaveGame({ gameId });
    if (!hosting) go(links.lobby);
  }

  return (
    <section class="card box sheet">
      <svg class="cover" viewBox="0 0 480 170" aria-hidden="true">
        <Cover />
      </svg>
      <h1>
        {type.title}{" "}
        <small>
          {game.private ? "private" : "public"} {game.rematchOf ? "rematch" : "table"}
        </small>
      </h1>
      {terms && <p>{terms}</p>}
      <ol class="chairs" aria-label="Seats">
        {Array.from({ length: game.seatCount }, (_, seat) => (
          <li key={seat}>
            {game.seats.some((each) => each.seat === seat) ? (
              <Name seats={game.seats} seat={seat} />
            ) : (
              <i>free</i>
            )}
            {seat === game.yourSeat && " (you)"}
            {reserved.some((each) => each.seat === seat) && <i> is expected</i>}
            {hosting &&
              !game.scenario &&
              game.seats.some((each) => each.seat === seat && each.bot) && (
                <button
                  type="button"
                  class="quiet remove"
                  aria-label={`Remove ${nameOf(game.seats, seat)}`}
                  onClick={() => attempt(() => api.games.removeBot({ gameId, seat }))}
                />
              )}
          </li>
        ))}
      </ol>
      {reserved.length ? <Reservation game={game} yours={mayJoin} /> : <InviteLink game={game} />}
      {!player.value && <NameForm />}
      {hosting && (
        <fieldset class="buttons">
          <legend>Add a bot</legend>
          {type.bots.map((bot) => (
            <Action key={bot} quiet run={() => api.games.addBot({ gameId, bot })}>
              {inWords(bot)}
            </Action>
          ))}
        </fieldset>
      )}
      <p class="buttons">
        {player.value && !seated && mayJoin && (
          <Action run={() => takeSeat(gameId)}>Take a seat</Action>
        )}
        {hosting && type.minSeats < game.seatCount && (
          <Action
            disabled={game.seats.length < type.minSeats}
            run={() => api.games.startGame({ gameId })}
          >
            Start now
          </Action>
        )}
        {seated && (
          <Action quiet run={leave}>
            Leave
          </Action>
        )}
        {hosting && (
          <Action quiet confirm="Really call it off?" run={() => api.games.cancelGame({ gameId })}>
            Call it off
          </Action>
        )}
      </p>
    </section>
  );
}

function Reservation({ game: { deadline }, yours }: { game: Game; yours: boolean }) {
  const format = { dateStyle: "medium", timeStyle: "short" } as const;
  const until = deadline && timestampDate(deadline).toLocaleString("en", format);
  return (
    <p>
      {yours ? "A seat is reserved for you." : "Every seat is reserved."} The game starts once all
      have joined{until ? `, and is off if they have not by ${until}.` : "."}
    </p>
  );
}

function InviteLink({ game }: { game: Game }) {
  const link = new URL(links.game(game.id, game.inviteCode), location.href).href;
  const [copied, setCopied] = useState(false);
  async function copy() {
    await navigator.clipboard.writeText(link);
    setCopied(true);
  }
  return (
    <div class="name-form">
      <label>
        Invite players with this link
        <input readOnly value={link} onFocus={(event) => event.currentTarget.select()} />
      </label>
      {isSecureContext && (
        <Action quiet run={copy}>
          {copied ? "Copied" : "Copy"}
        </Action>
      )}
    </div>
  );
}

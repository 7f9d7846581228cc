import type { Game } from "@rapsheet/client";
import { type CheckedDraw, toHex } from "@rapsheet/client/audit";
import type { Drawn } from "@rapsheet/client/table";
import { language, t, tx } from "../i18n/index.ts";
import type { Table } from "../tables/table.ts";
import { Dialog } from "../ui/Dialog.tsx";
import { Die } from "../ui/Die.tsx";
import { Name, Sentence } from "../ui/Names.tsx";
import type { GameCheck } from "./check.ts";
import { Point } from "./Report.tsx";

interface Props {
  table: Table;
  check: GameCheck;
  draw: CheckedDraw;
  game: Game;
  onClose(): void;
}

/** Why one roll was fair, in plain words and with the numbers that this browser worked out. */
export function Explanation({ table, check, draw, game, onClose }: Props) {
  const { version, committedAt, dice } = draw;
  const { seats } = game;
  const picks = table.picks(check.events[version - 1], draw.bounds);
  const foreseen = check.sawCommitmentFirst(draw);
  const { failure, sealed } = check.findings.value;
  const fair = dice ? t("Why this roll was fair") : t("Why this draw was fair");
  return (
    <Dialog title={failure ? t("How this came about") : fair} onClose={onClose}>
      <blockquote>
        <Sentence seats={seats} text={check.events[version - 1]?.description ?? ""} />{" "}
        <small>{t("Event {version}", { version })}</small>
      </blockquote>
      {failure && (
        <p class="notice">{t("The game has failed its check, so do not rely on this.")}</p>
      )}
      <ol class="steps">
        <Point
          title={
            foreseen
              ? t("The server tied its hands first.")
              : t("The server says that it tied its hands first.")
          }
        >
          {t(
            "At event {version} it gave out the fingerprint of a secret number. No other number has that fingerprint.",
            { version: committedAt },
          )}{" "}
          {foreseen
            ? t("This browser had it before the result arrived.")
            : t(
                "It reached this browser together with the result, so the browser cannot vouch for the order.",
              )}
        </Point>
        <Point title={t("It kept its word.")}>
          {t(
            "With the result it revealed the number, and this browser found that the fingerprint matches.",
          )}{" "}
          {sealed
            ? t("The number also follows from the secret that was fixed before anyone sat down.")
            : t("When the game ends, it will also check that the number was fixed from the start.")}
        </Point>
        <Mixing check={check} />
        <Point title={t("The rest is arithmetic.")}>
          {t(
            "This browser has repeated it. The mix gives a large number for each die or pick, and its remainder decides.",
          )}
          {!dice &&
            ` ${t("For a pick, the rules line up all that could be drawn in a fixed order, and the number is a place in that line.")}`}
          <Arithmetic draw={draw} picks={picks} seats={seats} />
        </Point>
      </ol>
      <p>
        <small>
          {t(
            "The server could not change this result, but it knew it in advance. No check can show that it told nobody.",
          )}
        </small>
      </p>
      <Numbers {...{ check, draw, game }} />
    </Dialog>
  );
}

function Mixing({ check: { ownSeed, witness } }: { check: GameCheck }) {
  const nothingElse = t("No move and no timing goes into the mix.");
  if (ownSeed >= 0) {
    return (
      <Point title={t("You had a hand in it.")}>
        {t(
          "That number is mixed with a random one that this browser made when you sat down, after the server had fixed its secret.",
        )}{" "}
        {nothingElse}
      </Point>
    );
  }
  return witness.clientSeeds?.some((seed) => seed.length) ? (
    <Point title={t("The players had a hand in it.")}>
      {t(
        "That number is mixed with random ones that they gave when they sat down. None came from this browser, so it cannot vouch for them.",
      )}{" "}
      {nothingElse}
    </Point>
  ) : (
    <Point title={t("No player had a hand in it.")}>
      {t(
        "Nobody added a random number of their own, so the server could have picked a secret that it liked before the game began.",
      )}{" "}
      {nothingElse}
    </Point>
  );
}

function Arithmetic(props: { draw: CheckedDraw; picks: Drawn[]; seats: Game["seats"] }) {
  const { words, bounds, outcomes, dice } = props.draw;
  return (
    <ul class="sums">
      {outcomes.map((remainder, index) => {
        const [word, bound] = [words[index]?.toLocaleString(language), bounds[index] ?? 0];
        const number = remainder + 1;
        const pick = props.picks[index];
        const place = t("number {number} of {bound}", { number, bound });
        const result = <b>{dice ? number : place}</b>;
        return (
          <li key={index}>
            {dice && <Die value={number} />}
            <span>
              {tx("{word} ÷ {bound} leaves {remainder}; add 1: {result}", {
                word,
                bound,
                remainder,
                result,
              })}
              {pick && (
                <>
                  {" "}
                  {pick.among}:{" "}
                  <b>
                    <Sentence seats={props.seats} text={pick.name} />
                  </b>
                </>
              )}
            </span>
          </li>
        );
      })}
    </ul>
  );
}

function Numbers({
  check: { witness, ownSeed },
  draw,
  game: { seats },
}: Omit<Props, "onClose" | "table">) {
  return (
    <details>
      <summary>{t("The numbers")}</summary>
      <dl class="numbers">
        <dt>{t("Game, and number of the draw")}</dt>
        <dd>
          {witness.gameId}, {draw.number}
        </dd>
        <dt>{t("Fingerprint (SHA-256 commitment)")}</dt>
        <dd>{toHex(draw.commitment)}</dd>
        <dt>{t("Secret number (nonce, the key of an HMAC)")}</dt>
        <dd>{toHex(draw.nonce)}</dd>
        {witness.clientSeeds?.map((seed, seat) => {
          const name = <Name seats={seats} seat={seat} plain />;
          return (
            <div key={seat}>
              <dt>
                {seat === ownSeed
                  ? tx("Client seed of {name}, from this browser", { name })
                  : tx("Client seed of {name}", { name })}
              </dt>
              <dd>{toHex(seed) || "–"}</dd>
            </div>
          );
        })}
      </dl>
    </details>
  );
}

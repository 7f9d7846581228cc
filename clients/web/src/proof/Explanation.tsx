import type { Seat } from "@rapsheet/client";
import { type CheckedDraw, toHex } from "@rapsheet/client/audit";
import { Dialog } from "../ui/Dialog.tsx";
import { Die } from "../ui/Die.tsx";
import { Name, Sentence } from "../ui/Names.tsx";
import type { GameCheck } from "./check.ts";

interface Props {
  check: GameCheck;
  draw: CheckedDraw;
  seats: readonly Seat[];
  onClose(): void;
}

/** Why one roll was fair, in plain words and with the numbers that this browser worked out. */
export function Explanation({ check, draw, seats, onClose }: Props) {
  const { version, committedAt, dice } = draw;
  const { failure, sealed } = check.findings.value;
  const kind = dice ? "roll" : "draw";
  const seeds = check.witness.clientSeeds ?? [];
  return (
    <Dialog
      title={failure ? `How this ${kind} came about` : `Why this ${kind} was fair`}
      onClose={onClose}
    >
      <blockquote>
        <Sentence seats={seats} text={check.events[version - 1]?.description ?? ""} />{" "}
        <small>Event {version}</small>
      </blockquote>
      {failure && <p class="notice">The game has failed its check, so do not rely on this.</p>}
      <ol class="steps">
        <li>
          <b>The server tied its hands first.</b> At event {committedAt} it gave out the fingerprint
          of a secret number for this {kind}. No other number has that fingerprint.{" "}
          {check.arrivedBefore(committedAt, version)
            ? `This browser had it before the ${kind} arrived.`
            : `It reached this browser together with the ${kind}.`}
        </li>
        <li>
          <b>It kept its word.</b> With the {kind} it revealed the number, and this browser found
          that the fingerprint matches.{" "}
          {sealed
            ? "The number also follows from the secret that was fixed before anyone sat down."
            : "When the game ends, it will also check that the number was fixed from the start."}
        </li>
        <li>
          <Mixing own={check.ownSeed >= 0} given={seeds.some((seed) => seed.length)} /> No move and
          no timing goes into the mix.
        </li>
        <li>
          <b>The rest is arithmetic,</b> which this browser has repeated. The mix gives a large
          number for each {dice ? "die" : "pick"}, and its remainder decides.
          <Arithmetic draw={draw} />
        </li>
      </ol>
      <p>
        <small>
          The server could not change this {kind}, but it knew it in advance. No check can show that
          it told nobody.
        </small>
      </p>
      <details>
        <summary>The numbers</summary>
        <dl class="numbers">
          <dt>Game, and number of the draw</dt>
          <dd>
            {check.witness.gameId}, {draw.number}
          </dd>
          <dt>Fingerprint (SHA-256 commitment)</dt>
          <dd>{toHex(draw.commitment)}</dd>
          <dt>Secret number (nonce, the key of an HMAC)</dt>
          <dd>{toHex(draw.nonce)}</dd>
          {seeds.map((seed, seat) => (
            <div key={seat}>
              <dt>
                Client seed of <Name seats={seats} seat={seat} plain />
                {seat === check.ownSeed && ", from this browser"}
              </dt>
              <dd>{toHex(seed) || "none"}</dd>
            </div>
          ))}
        </dl>
      </details>
    </Dialog>
  );
}

function Mixing({ own, given }: { own: boolean; given: boolean }) {
  if (own) {
    return (
      <>
        <b>You had a hand in it.</b> That number is mixed with a random one that this browser made
        when you sat down, after the server had fixed its secret.
      </>
    );
  }
  return given ? (
    <>
      <b>The players had a hand in it.</b> That number is mixed with random ones that they gave when
      they sat down. None came from this browser, so it cannot vouch for them.
    </>
  ) : (
    <>
      <b>No player had a hand in it.</b> Nobody added a random number of their own, so the server
      could have picked a secret that it liked before the game began.
    </>
  );
}

function Arithmetic({ draw: { words, bounds, outcomes, dice } }: { draw: CheckedDraw }) {
  return (
    <ul class="sums">
      {outcomes.map((outcome, index) => (
        <li key={index}>
          {dice && <Die value={outcome + 1} />}
          <span>
            {words[index]?.toLocaleString("en")} ÷ {bounds[index]} leaves {outcome}; add 1:{" "}
            <b>{dice ? outcome + 1 : `number ${outcome + 1} of ${bounds[index]}`}</b>
          </span>
        </li>
      ))}
    </ul>
  );
}

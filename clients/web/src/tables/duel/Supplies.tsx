import { unpack } from "@rapsheet/client";
import * as pb from "@rapsheet/client/duel";
import { Die } from "../../ui/Die.tsx";
import { Icon } from "../../ui/svg.tsx";
import { inWords } from "../../ui/words.ts";
import type { BoardProps } from "../table.ts";
import { ids } from "./moves.ts";
import { Potion, ShadowPawn } from "./pieces.tsx";
import { ACTIONS, RECIPES, SHADOWS } from "./powers.ts";

type Props = Pick<BoardProps, "acting" | "picker"> & { view: pb.View };

const ALL_DICE = 13;

export function DiceTray({ view, acting, picker }: Props) {
  const roll =
    unpack(acting?.payload, pb.DiceRolledSchema) ?? unpack(acting?.payload, pb.DiceRerolledSchema);
  return (
    <section class="dice-tray" aria-label="Dice">
      <h2>
        Round {view.round} of 3{" "}
        <small>{view.turnsPlayed < 6 ? `Turn ${view.turnsPlayed + 1} of 6` : "Settling"}</small>
      </h2>
      <div class="dice">
        {view.dice.map((value, index) => (
          <span key={index} {...picker.target(ids.die(value), `Pick a ${value}`)}>
            <Die value={value} rolling={!!roll || view.dice.length === ALL_DICE} />
          </span>
        ))}
      </div>
    </section>
  );
}

/** The cards that say what the dice, the Shadow and the potion do. */
export function Powers({ view, picker }: Props) {
  return (
    <div class="powers">
      {view.progress && (
        <section class="card objective">
          <h2>Objective</h2>
          <p>{view.progress.description}</p>
        </section>
      )}
      <section class="card actions" aria-label="Action dice">
        {ACTIONS.map(([faces, action]) => (
          <p key={action}>
            <span>
              {faces.map((face) => (
                <Die key={face} value={face} />
              ))}
            </span>
            {action}
          </p>
        ))}
      </section>
      {view.shadow > 0 && (
        <section class="card power shadow">
          <Icon size={52}>
            <ShadowPawn />
          </Icon>
          <h2>
            <small>Shadow · acts on the last die</small>
            {inWords(pb.Shadow[view.shadow])}
          </h2>
          <p>{SHADOWS[view.shadow]}</p>
        </section>
      )}
      {view.recipe > 0 && (
        <section
          class="card power"
          {...picker.target(ids.potion, `Drink a potion: ${RECIPES[view.recipe]}`)}
        >
          <Icon>
            <Potion />
          </Icon>
          <h2>
            <small>{picker.offers(ids.potion) ? "Potion · drink one now" : "Potion"}</small>
            {inWords(pb.Recipe[view.recipe])}
          </h2>
          <p>{RECIPES[view.recipe]}</p>
        </section>
      )}
    </div>
  );
}

import * as pb from "@rapsheet/client/duel";
import { t, tc, tn } from "../../i18n/index.ts";
import { Die } from "../../ui/Die.tsx";
import { Stack } from "../../ui/Stack.tsx";
import { Icon } from "../../ui/svg.tsx";
import { openIf } from "../kit/messages.ts";
import type { Picker } from "../kit/picker.ts";
import type { BoardProps } from "../kit/table.tsx";
import { ACTIONS, isPotionActive, RECIPES } from "./effects.ts";
import { ids } from "./moves.ts";
import { Potion } from "./pieces.tsx";

type Props = Pick<BoardProps, "game" | "acting" | "picker"> & { view: pb.View };

const ALL_DICE = 13;
const SHADOW_PHASES = [pb.Phase.SHADOW_MOVE, pb.Phase.SHADOW_ACTION, pb.Phase.WANTED_LEVELS];

/** What a turn picks from: the dice, sorted by the action that they stand for, and the potion. */
export function DiceTray(props: Props) {
  const { view, acting, picker } = props;
  const roll = openIf(acting, pb.DiceRolledSchema) ?? openIf(acting, pb.DiceRerolledSchema);
  const rolling = !!roll || view.dice.length === ALL_DICE;
  const spent = view.turnsPlayed === 6 && !SHADOW_PHASES.includes(view.phase);
  return (
    <section class="dice-tray" aria-label={t("Dice")}>
      <h2>
        {view.round ? t("Round {round} of 3", { round: view.round }) : t("Setting up")}{" "}
        <small>{stageOf(view)}</small>
      </h2>
      <div class={spent ? "dice spent" : "dice"}>
        {ACTIONS.map(([faces, action]) => (
          <p key={action}>
            <span>
              {faces.map((value) => {
                const count = view.dice.filter((die) => die === value).length;
                return <Dice key={value} {...{ value, count, rolling, picker }} />;
              })}
            </span>
            {action}
          </p>
        ))}
        <Flask {...props} />
      </div>
    </section>
  );
}

function stageOf({ round, phase, turnsPlayed }: pb.View) {
  if (!round) return "";
  if (turnsPlayed < 6) return t("Turn {turn} of 6", { turn: turnsPlayed + 1 });
  if (SHADOW_PHASES.includes(phase)) return t("Shadow");
  switch (phase) {
    case pb.Phase.REINFORCEMENT:
      return tc("last action of a round", "Reinforcement");
    case pb.Phase.BONUSES:
    case pb.Phase.OVER:
      return t("Bonuses");
    default:
      return t("Settling");
  }
}

/** All dice that show one value are one choice. */
function Dice(props: { value: number; count: number; rolling: boolean; picker: Picker }) {
  const { value, count, rolling, picker } = props;
  return (
    <Stack count={count}>
      <span
        role="img"
        aria-label={tn("{count} die shows {value}", "{count} dice show {value}", count, { value })}
        {...picker.target(ids.die(value), t("Pick a {value}", { value }))}
      >
        <Die value={value} rolling={rolling && count > 0} />
      </span>
    </Stack>
  );
}

function Flask({ game, view, picker }: Props) {
  const seat = game.yourSeat ?? view.seat;
  const count = view.gangs[seat]?.potions ?? 0;
  const active = seat === view.seat && isPotionActive(view);
  const label = t("Drink a potion: {effect}", { effect: RECIPES[view.recipe].effect });
  return (
    <p class={active ? "flask active" : "flask"}>
      <span>
        <Stack count={active ? Math.max(1, count) : count}>
          <span {...picker.target(ids.potion, label)}>
            <Icon>
              <Potion />
            </Icon>
          </span>
        </Stack>
      </span>
      {active ? t("Potion active") : t("Drink a potion")}
    </p>
  );
}

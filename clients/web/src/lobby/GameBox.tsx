import { useState } from "preact/hooks";
import { t, tn } from "../i18n/index.ts";
import { player } from "../session.ts";
import { type BoxedType, Cover } from "../tables/box.tsx";
import { Action } from "../ui/Action.tsx";
import { usualBot } from "../ui/words.ts";
import { CreateForm } from "./CreateForm.tsx";
import { FindForm } from "./FindForm.tsx";
import { openTable } from "./open.ts";

interface Props {
  type: BoxedType;
  /** False on a server whose games are all arranged. */
  mayCreate: boolean;
}

export function GameBox({ type, mayCreate }: Props) {
  const { gameType, title, minSeats, maxSeats } = type;
  const [form, setForm] = useState<"find" | "create">();
  const toggle = (name: typeof form, label: string) => (
    <button
      type="button"
      class="quiet"
      data-harmless
      aria-expanded={form === name}
      onClick={() => setForm(form === name ? undefined : name)}
    >
      {label}
    </button>
  );
  const bot = usualBot(type.bots);
  const seatCount = Math.min(maxSeats, Math.max(2, minSeats));
  const playBots = () => openTable({ gameType, opponents: Array(seatCount - 1).fill(bot) });
  return (
    <section class="card box" aria-label={title}>
      <Cover box={type.box} />
      <h2>
        {title}{" "}
        <small>
          {minSeats === maxSeats
            ? tn("{count} player", "{count} players", minSeats)
            : t("{least} to {most} players", { least: minSeats, most: maxSeats })}
        </small>
      </h2>
      <p>{type.box.blurb}</p>
      {mayCreate && (
        <fieldset class="buttons" disabled={!player.value}>
          {bot && <Action run={playBots}>{t("Play a bot")}</Action>}
          {maxSeats > 1 && toggle("find", t("Find a game"))}
          {toggle("create", t("New table"))}
          {!player.value && <small>{t("Give your name to play.")}</small>}
        </fieldset>
      )}
      {form === "find" && <FindForm type={type} />}
      {form === "create" && <CreateForm type={type} />}
    </section>
  );
}

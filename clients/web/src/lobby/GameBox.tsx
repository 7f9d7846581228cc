import type { DescribeGameTypeResponse } from "@rapsheet/client";
import { useState } from "preact/hooks";
import { t, tn } from "../i18n/index.ts";
import { player } from "../session.ts";
import { tableFor } from "../tables/index.ts";
import { Action } from "../ui/Action.tsx";
import { usualBot } from "../ui/words.ts";
import { CreateForm } from "./CreateForm.tsx";
import { FindForm } from "./FindForm.tsx";
import { openTable } from "./open.ts";

interface Props {
  type: DescribeGameTypeResponse;
  /** False on a server whose games are all arranged. */
  mayCreate: boolean;
}

export function GameBox({ type, mayCreate }: Props) {
  const { gameType, title, minSeats, maxSeats } = type;
  const { Cover, blurb } = tableFor(gameType).box;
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
      <svg class="cover" viewBox="0 0 480 170" aria-hidden="true">
        <Cover />
      </svg>
      <h2>
        {title}{" "}
        <small>
          {minSeats === maxSeats
            ? tn("{count} player", "{count} players", minSeats)
            : t("{least} to {most} players", { least: minSeats, most: maxSeats })}
        </small>
      </h2>
      <p>{blurb}</p>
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

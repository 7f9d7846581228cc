import type { DescribeGameTypeResponse } from "@rapsheet/client";
import { useState } from "preact/hooks";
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
  const [form, setForm] = useState<string>();
  const toggle = (name: string) => (
    <button
      type="button"
      class="quiet"
      aria-expanded={form === name}
      onClick={() => setForm(form === name ? undefined : name)}
    >
      {name}
    </button>
  );
  const bot = usualBot(type.bots);
  const seatCount = Math.min(maxSeats, Math.max(2, minSeats));
  const playBots = () =>
    openTable({ gameType, seatCount }, { bots: Array(seatCount - 1).fill(bot) });
  return (
    <section class="card box" aria-label={title}>
      <svg class="cover" viewBox="0 0 480 170" aria-hidden="true">
        <Cover />
      </svg>
      <h2>
        {title}{" "}
        <small>{minSeats === maxSeats ? minSeats : `${minSeats} to ${maxSeats}`} players</small>
      </h2>
      <p>{blurb}</p>
      {mayCreate && (
        <fieldset class="buttons" disabled={!player.value}>
          {bot && <Action run={playBots}>Play a bot</Action>}
          {maxSeats > 1 && toggle("Find a game")}
          {toggle("New table")}
          {!player.value && <small>Give your name to play.</small>}
        </fieldset>
      )}
      {form === "Find a game" && <FindForm type={type} />}
      {form === "New table" && <CreateForm type={type} />}
    </section>
  );
}

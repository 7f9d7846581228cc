import type { DescribeGameTypeResponse } from "@rapsheet/client";
import type { Frame } from "@rapsheet/client/table";
import { useMemo } from "preact/hooks";
import { language } from "../i18n/index.ts";
import { isOut, standingEvents } from "../play/history.ts";
import type { Scene } from "../play/pacer.ts";
import type { Picker } from "../play/picker.ts";
import { nameOf, SEAT_IN_TEXT } from "../ui/words.ts";

import { fieldsOf, ownEvent, typed } from "./json.ts";

/** The same object for as long as nothing in it changes, so that a table draws no more than that. */
export function useFrame(type: DescribeGameTypeResponse, scene: Scene, picker: Picker): Frame {
  const { game, events, acting } = scene;
  const { picked, offered } = picker;
  const names = game.seats.map(({ seat }) => nameOf(game.seats, seat));
  const named = (text: string) => text.replace(SEAT_IN_TEXT, (all, seat) => names[seat] ?? all);
  return useMemo(
    () => ({
      view: fieldsOf(game.view),
      legalMoves: game.legalMoves.map(({ move, description }) => ({
        ...typed(move),
        description: named(description),
      })),
      events: standingEvents(events).flatMap((event) => ownEvent(event) ?? []),
      acting: ownEvent(acting),
      seats: game.seats.map((seat, index) => ({
        seat: seat.seat,
        name: names[index] ?? "",
        bot: !!seat.bot,
        out: isOut(seat),
      })),
      yourSeat: game.yourSeat,
      waitingFor: [...game.waitingFor],
      awaySeats: [...game.awaySeats],
      result: game.result && { winners: [...game.result.winners], reason: game.result.reason },
      options: fieldsOf(type.options),
      content: fieldsOf(type.content),
      language,
      picked: [...picked],
      offered: [...offered],
    }),
    [type, game, events.length, acting, JSON.stringify([names, picked, offered])],
  );
}

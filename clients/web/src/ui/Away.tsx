import { t } from "../i18n/index.ts";

/** After a name: says so if that seat's player is not connected to the game. */
export function Away({ game, seat }: { game: { awaySeats: number[] }; seat: number }) {
  return game.awaySeats.includes(seat) ? <i> ({t("away")})</i> : null;
}

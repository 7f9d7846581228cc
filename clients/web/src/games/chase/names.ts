// The names of the city's places. Each is translated whole, since its words may have to agree.
import { Building, Colour, type Space, SpaceKind } from "@rapsheet/client/chase";
import { t, tc } from "../../i18n/index.ts";
import { capitalised } from "../../ui/words.ts";

export const BUILDINGS: Record<Building, string> = {
  [Building.UNSPECIFIED]: "",
  [Building.BANK]: tc("building", "Bank"),
  [Building.FACTORY]: t("Factory"),
  [Building.MUSEUM]: t("Museum"),
  [Building.CHURCH]: t("Church"),
  [Building.VILLA]: t("Villa"),
};

export const COLOURS: Record<Colour, { initial: string; van: string }> = {
  [Colour.UNSPECIFIED]: { initial: "", van: "" },
  [Colour.RED]: { initial: tc("red", "R"), van: t("Red van") },
  [Colour.BLUE]: { initial: tc("blue", "B"), van: t("Blue van") },
  [Colour.GREEN]: { initial: tc("green", "G"), van: t("Green van") },
  [Colour.YELLOW]: { initial: tc("yellow", "Y"), van: t("Yellow van") },
  [Colour.WHITE]: { initial: tc("white", "W"), van: t("White van") },
};

/** The scenes and the standard city's places, by their id without its number. */
const PLACES = new Map([
  ["red-bank", t("Red Bank")],
  ["blue-bank", t("Blue Bank")],
  ["green-bank", t("Green Bank")],
  ["yellow-bank", t("Yellow Bank")],
  ["white-bank", t("White Bank")],
  ["red-factory", t("Red Factory")],
  ["blue-factory", t("Blue Factory")],
  ["green-factory", t("Green Factory")],
  ["yellow-factory", t("Yellow Factory")],
  ["white-factory", t("White Factory")],
  ["red-museum", t("Red Museum")],
  ["blue-museum", t("Blue Museum")],
  ["green-museum", t("Green Museum")],
  ["yellow-museum", t("Yellow Museum")],
  ["white-museum", t("White Museum")],
  ["red-church", t("Red Church")],
  ["blue-church", t("Blue Church")],
  ["green-church", t("Green Church")],
  ["yellow-church", t("Yellow Church")],
  ["white-church", t("White Church")],
  ["red-villa", t("Red Villa")],
  ["blue-villa", t("Blue Villa")],
  ["green-villa", t("Green Villa")],
  ["yellow-villa", t("Yellow Villa")],
  ["white-villa", t("White Villa")],
  ["high-street", t("High Street")],
  ["station-avenue", t("Station Avenue")],
  ["north-road", t("North Road")],
  ["south-road", t("South Road")],
  ["mill-lane", t("Mill Lane")],
  ["canal-street", t("Canal Street")],
  ["park-lane", t("Park Lane")],
  ["garden-lane", t("Garden Lane")],
  ["castle-street", t("Castle Street")],
  ["market-street", t("Market Street")],
  ["baker-row", t("Baker Row")],
  ["tanner-row", t("Tanner Row")],
  ["school-row", t("School Row")],
  ["weaver-row", t("Weaver Row")],
  ["theatre-row", t("Theatre Row")],
  ["harbour-pier", t("Harbour Pier")],
  ["orchard-close", t("Orchard Close")],
  ["quarry-track", t("Quarry Track")],
  ["headquarters-west", t("Headquarters West")],
  ["headquarters-east", t("Headquarters East")],
  ["paule-north", t("Paule North")],
  ["paule-south", t("Paule South")],
  ["start", tc("place", "Start")],
]);

/** `high-street-7` is "High Street 7", as in the server's sentences. */
export function namePlace(id: string) {
  const [, place = id, number = ""] = /^(.+)-(\d+)$/.exec(id) ?? [];
  const name = PLACES.get(place) ?? place.split("-").map(capitalised).join(" ");
  return `${name} ${number}`.trim();
}

export function nameSpace({ id, kind, colour, building }: Space) {
  const place = namePlace(id);
  switch (kind) {
    case SpaceKind.SCENE:
      return namePlace(`${Colour[colour]}-${Building[building]}`.toLowerCase());
    case SpaceKind.NEWS:
      return t("{place} (news)", { place });
    case SpaceKind.ROADWORKS:
      return t("{place} (roadworks)", { place });
    default:
      return place;
  }
}

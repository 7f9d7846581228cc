import { Building, type Card, CardKind, Colour } from "@rapsheet/client/chase";
import type { ComponentChildren } from "preact";
import { t } from "../../i18n/index.ts";
import { Icon, Inked } from "../../ui/svg.tsx";
import { SceneBuilding } from "./buildings.tsx";
import { namePlace } from "./names.ts";
import { Barrier, Mug, Newspaper, Van } from "./pieces.tsx";

const fingerprint = (
  <path
    d="M-15 6q-3-24 15-24t15 21M-9 15q-2-5-2-15 1-12 11-12t10 13q0 9-3 15M-2 18q-4-8-3-18 0-6 5-6t4 7q0 8-2 12M0 0v6"
    fill="none"
    stroke="#3b3566"
    stroke-width="2.6"
    stroke-linecap="round"
  />
);
const blueLight = (
  <Inked paint="#3f9bf0">
    <path d="M-11 11v-11a11 11 0 0 1 22 0v11z" />
    <path d="M-15 11h30v7h-30z" fill="#555c6b" />
    <path d="M0-16v-6M-13-12l-4-4M13-12l4-4M-17 0h-5M17 0h5" stroke="#3f9bf0" stroke-width="3" />
    <path d="M-6 5v-5q0-5 5-6" fill="none" stroke="#fff" stroke-width="2" />
  </Inked>
);
const policeCap = (
  <Inked paint="#24488f">
    <path d="M-14 3l-7-10 21-10 21 10-7 10z" />
    <path d="M-14 3h28v5h-28z" fill="#fff" />
    <path d="M-14 8h28q-3 9-14 9t-14-9z" fill="#23262f" />
    <circle cy="-6" r="4" fill="#f7cf3d" />
  </Inked>
);
const signpost = (
  <Inked paint="#f7cf3d">
    <path d="M-2-19h4v39h-4z" fill="#8a5a2e" />
    <path d="M-16-14h27l8 8-8 8h-27z" />
  </Inked>
);

const villa = <SceneBuilding building={Building.VILLA} colour={Colour.UNSPECIFIED} />;
const van = <Van colour={Colour.UNSPECIFIED} />;

const FACES: Record<CardKind, [art: ComponentChildren, name: string, effect?: string]> = {
  [CardKind.UNSPECIFIED]: [<Newspaper />, t("News"), t("Kept secret")],
  [CardKind.BUILDING_CHANGE]: [villa, t("Building change"), t("Ede moves on")],
  [CardKind.VAN_CHANGE]: [van, t("Van change"), t("Ede moves on")],
  [CardKind.DRIVING_ORDER]: [signpost, t("Driving order")],
  [CardKind.BACK_TO_START]: [signpost, t("Back to start")],
  [CardKind.PLACE_BARRIER]: [<Barrier />, t("Place barrier")],
  [CardKind.MOVE_BARRIER]: [<Barrier />, t("Move barrier")],
  [CardKind.REMOVE_BARRIER]: [<Barrier />, t("Remove barrier")],
  [CardKind.FINGERPRINT]: [fingerprint, t("Fingerprint"), t("Drive farther")],
  [CardKind.BLUE_LIGHT]: [blueLight, t("Blue light"), t("Rush to a scene")],
  [CardKind.REINFORCEMENT]: [policeCap, t("Reinforcement"), t("One more route")],
  [CardKind.PUB]: [<Mug />, t("Pub"), t("Foil an arrest")],
};

export const nameCard = ({ kind, steps }: Card) => `${FACES[kind][1]}${steps ? ` +${steps}` : ""}`;

export const effectOf = ({ kind, target }: Card) => (target ? namePlace(target) : FACES[kind][2]);

export function CardFace({ card }: { card: Card }) {
  const [art] = FACES[card.kind];
  return (
    <>
      <Icon>{art}</Icon>
      <b>{nameCard(card)}</b> <small>{effectOf(card)}</small>
    </>
  );
}

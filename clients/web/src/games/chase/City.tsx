import { CarBackedOutSchema, CarDrivenSchema, type View } from "@rapsheet/client/chase";
import type { GameEvent } from "@rapsheet/client/table";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { t } from "../../i18n/index.ts";
import { wantsMotion } from "../../ui/browser.ts";
import { seatClass } from "../../ui/Names.tsx";
import { at, INK, type Point, place } from "../../ui/svg.tsx";
import { openIf } from "../kit/messages.ts";
import type { Picker } from "../kit/picker.ts";
import { ids } from "./moves.ts";
import { namePlace, nameSpace } from "./names.ts";
import { Barrier, Car, Ede, Mug } from "./pieces.tsx";
import { type Plan, STEP } from "./plan.ts";
import { Streets } from "./Streets.tsx";
import { MILLIS_A_SPACE } from "./timing.ts";

interface Props {
  plan: Plan;
  view: View;
  acting: GameEvent | undefined;
  picker: Picker;
}

export const offeredSpaces = (plan: Plan, picker: Picker) =>
  plan.spaces.filter(({ id }) => picker.offers(ids.space(id)));

export function City({ plan, view, acting, picker }: Props) {
  const { x, y, width, height } = plan.box;
  const streets = useMemo(() => <Streets plan={plan} />, [plan]);
  return (
    <svg class="city" viewBox={`${x} ${y} ${width} ${height}`} aria-label={t("The city")}>
      {streets}
      {view.barriers.map((id) => (
        <g key={id} class="barrier" transform={at(plan.at(id))}>
          <title>{t("Barrier on {place}", { place: namePlace(id) })}</title>
          <g class="arriving">
            <Barrier />
          </g>
        </g>
      ))}
      {view.scene && <Hideout plan={plan} view={view} />}
      {view.players.map(
        ({ space }, seat) =>
          space && <Patrol key={seat} {...{ plan, view, acting, seat }} spot={plan.at(space)} />,
      )}
      {offeredSpaces(plan, picker).map((space) => (
        <g
          key={space.id}
          transform={at(space)}
          {...picker.target(ids.space(space.id), nameSpace(space))}
        >
          <title>{nameSpace(space)}</title>
          <circle r={STEP / 2} class="reach" />
          <g class="rings">
            <circle r="19" fill="none" stroke={INK} stroke-width="8" />
            <circle r="19" class="ring" />
          </g>
        </g>
      ))}
    </svg>
  );
}

/** Ede stands before his building, so that a car on the scene does not hide him. */
function Hideout({ plan, view }: Pick<Props, "plan" | "view">) {
  const [scene, plot] = [plan.at(view.scene), plan.plots.get(view.scene)];
  const between = plot ? { x: (scene.x + plot.x) / 2, y: (scene.y + plot.y) / 2 } : scene;
  const inPub = view.pubOwner !== undefined;
  return (
    <g class="gliding" style={place(between)} pointer-events="none">
      <title>{t("Ede's scene: {place}", { place: namePlace(view.scene) })}</title>
      <circle r="56" fill="none" stroke="#b8322a" stroke-width="4" stroke-dasharray="10 7" />
      <g transform={at(plot ? { x: plot.x - between.x, y: plot.y - between.y } : { x: 0, y: 0 })}>
        <circle r="27" fill={inPub ? "#d9d2bd" : "#ffe28a"} stroke="#b8322a" stroke-width="4" />
        {inPub ? <Mug /> : <Ede />}
      </g>
    </g>
  );
}

function Patrol(props: Omit<Props, "picker"> & { seat: number; spot: Point }) {
  const { plan, view, acting, seat, spot } = props;
  const element = useRef<SVGGElement>(null);
  useLayoutEffect(() => {
    const drive = openIf(acting, CarDrivenSchema) ?? openIf(acting, CarBackedOutSchema);
    if (drive?.seat !== seat || !wantsMotion()) return;
    const duration = drive.route.length * MILLIS_A_SPACE;
    // A plain transition would move the car in a straight line; it must follow the streets.
    for (const glide of element.current?.getAnimations() ?? []) glide.cancel();
    element.current?.animate(drive.route.map(plan.at).map(place), {
      duration,
      easing: "ease-in-out",
    });
  }, [acting, plan, seat]);
  return (
    <g
      ref={element}
      class={`patrol gliding ${seatClass(seat)} ${view.turn === seat ? "on-turn" : ""}`}
      style={place(spot)}
    >
      {view.turn === seat && view.players[seat]?.space !== view.scene && (
        <path class="inked pointer" d="M-10-42h20l-10 14z" fill="#ffd91f" />
      )}
      <g transform="translate(0 -3) scale(1.12)">
        <Car seat={seat} />
      </g>
    </g>
  );
}

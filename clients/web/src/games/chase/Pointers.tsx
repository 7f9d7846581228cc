import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { t, tn } from "../../i18n/index.ts";
import { Icon, type Point } from "../../ui/svg.tsx";
import { Ede } from "./pieces.tsx";
import { distance, type Plan } from "./plan.ts";

interface Props {
  viewport: RefObject<HTMLElement | null>;
  box: Plan["box"];
  choices: Point[];
  ede: Point | undefined;
  show(point: Point): void;
}

/** By side, how far its arrow is turned. */
const SIDES = { left: 180, top: 270, bottom: 90, right: 0 };

/** A space that is nearer than this to the edge, in pixels, counts as out of view. */
const EDGE = 16;

/** Buttons that lead to the choices beyond each edge of a close-up, and to Ede. They lie outside it. */
export function Pointers({ viewport, box, choices, ede, show }: Props) {
  const [rects, setRects] = useState<[window: DOMRect, city: DOMRect]>();
  useLayoutEffect(() => {
    const [window, city] = [viewport.current, viewport.current?.firstElementChild];
    if (!window || !city) return;
    const measure = () => setRects([window.getBoundingClientRect(), city.getBoundingClientRect()]);
    const observer = new ResizeObserver(measure);
    for (const each of [window, city]) observer.observe(each, { box: "border-box" });
    window.addEventListener("scroll", measure);
    return () => {
      observer.disconnect();
      window.removeEventListener("scroll", measure);
    };
  }, [viewport]);
  if (!rects?.[1].width) return null;

  const [window, city] = rects;
  const scale = city.width / box.width;
  const [across, down] = [window.width / 2 - EDGE, window.height / 2 - EDGE];
  const middle = {
    x: box.x + (window.x + window.width / 2 - city.x) / scale,
    y: box.y + (window.y + window.height / 2 - city.y) / scale,
  };
  /** From the middle of the window, where 1 is its edge. */
  const offset = ({ x, y }: Point) => ({
    x: ((x - middle.x) * scale) / across,
    y: ((y - middle.y) * scale) / down,
  });

  return (
    <>
      {ede && <Bearing {...offset(ede)} show={() => show(ede)} />}
      {Object.entries(SIDES).map(([side, degrees]) => {
        const beyond = choices.filter((choice) => sideOf(offset(choice)) === side);
        const [nearest] = beyond.sort((a, b) => distance(a, middle) - distance(b, middle));
        if (!nearest) return null;
        return (
          <button
            key={side}
            type="button"
            data-harmless
            class="more"
            aria-label={tn("Show {count} more choice", "Show {count} more choices", beyond.length)}
            onClick={() => show(nearest)}
          >
            <Icon size={20}>
              <path d="M-5-9l12 9-12 9z" transform={`rotate(${degrees})`} />
            </Icon>
            {beyond.length}
          </button>
        );
      })}
    </>
  );
}

function sideOf({ x, y }: Point): keyof typeof SIDES | undefined {
  if (Math.max(Math.abs(x), Math.abs(y)) <= 1) return undefined;
  if (Math.abs(x) > Math.abs(y)) return x < 0 ? "left" : "right";
  return y < 0 ? "top" : "bottom";
}

/** Ede's face with an arrow in his direction, while he is out of view. */
function Bearing({ x, y, show }: Point & { show(): void }) {
  if (Math.max(Math.abs(x), Math.abs(y)) <= 1.1) return null;
  const degrees = (Math.atan2(y, x) * 180) / Math.PI;
  return (
    <button type="button" class="bearing" data-harmless aria-label={t("Show Ede")} onClick={show}>
      <Icon size={76}>
        <path d="M20-14l20 14-20 14z" fill="#b8322a" transform={`rotate(${degrees})`} />
        <circle r="26" fill="#ffe28a" stroke="#b8322a" stroke-width="4" />
        <Ede />
      </Icon>
    </button>
  );
}

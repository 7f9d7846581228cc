import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../../i18n/index.ts";
import { wantsMotion } from "../../ui/browser.ts";
import { Icon, type Point } from "../../ui/svg.tsx";
import { BEAT } from "../kit/table.tsx";
import { FINGER, frame, type Shot } from "./camera.ts";
import { Pointers } from "./Pointers.tsx";
import { type Plan, STEP } from "./plan.ts";

/** With fewer pixels than this between spaces, the page opens on the close-up. */
const CRAMPED = 26;
const USUAL_SCALE = 0.7;

interface Props {
  box: Plan["box"];
  car: Point | undefined;
  choices: Point[];
  ede: Point | undefined;
  children: ComponentChildren;
  /** Stays in place while the city scrolls. */
  overlay: ComponentChildren;
  /** Shares a strip with the buttons that steer the close-up. */
  beside: ComponentChildren;
}

/** The whole city, or a close-up that scrolls, and that follows the car on turn and its choices. */
export function Viewport({ box, car, choices, ede, children, overlay, beside }: Props) {
  const viewport = useRef<HTMLDivElement>(null);
  const animation = useRef(0);
  const [[width, height], setSize] = useState<[number, number]>([Infinity, Infinity]);
  const [chosen, setChosen] = useState<boolean>();
  const close = chosen ?? Math.min(width / box.width, height / box.height) * STEP < CRAMPED;

  useLayoutEffect(() => {
    const element = viewport.current;
    if (!element) return;
    const measure = () => setSize([element.offsetWidth, element.offsetHeight]);
    const observer = new ResizeObserver(measure);
    measure();
    observer.observe(element, { box: "border-box" });
    return () => observer.disconnect();
  }, []);

  /** Scrolls and zooms in one motion. */
  function glide(aim: (from: Shot, element: HTMLElement) => Shot) {
    const element = viewport.current;
    if (!element) return;
    cancelAnimationFrame(animation.current);
    const from = shotOf(element, box);
    const [to, began] = [aim(from, element), performance.now()];
    const step = () => {
      const time = wantsMotion() ? Math.min(1, (performance.now() - began) / BEAT) : 1;
      const mix = (key: keyof Shot) => to[key] + (from[key] - to[key]) * (1 - time) ** 2;
      showShot(element, box, { x: mix("x"), y: mix("y"), scale: mix("scale") });
      if (time < 1) animation.current = requestAnimationFrame(step);
    };
    step();
  }

  // Compare the points by value, or every render would undo the player's own scrolling.
  const subject = JSON.stringify([car, ...choices], ["x", "y"]);
  useLayoutEffect(() => {
    if (!close) return;
    glide((from, { clientWidth: width, clientHeight: height }) => {
      const whole = Math.min(width / box.width, height / box.height);
      const usual = Math.max(USUAL_SCALE, (1.3 * width) / box.width);
      return frame(car ?? choices[0] ?? from, choices, { width, height }, whole, usual);
    });
    return () => cancelAnimationFrame(animation.current);
  }, [box, close, width, height, subject]);

  const zoom = close ? t("Whole city") : t("Zoom in");
  const show = ({ x, y }: Point) => glide(({ scale }) => ({ x, y, scale }));
  return (
    <>
      <div class="frame">
        <div
          ref={viewport}
          class={close ? "viewport close" : "viewport"}
          tabindex={close && !choices.length ? 0 : undefined}
        >
          <div>{children}</div>
        </div>
        {overlay}
      </div>
      <div class="key">
        {beside}
        <div class="steering">
          {close && <Pointers {...{ viewport, box, choices, ede, show }} />}
          <button
            type="button"
            class="quiet"
            data-harmless
            aria-label={zoom}
            title={zoom}
            onClick={() => setChosen(!close)}
          >
            <Icon size={24}>
              <path
                class="lens"
                d={`M3 3l7 7M-2-9a7 7 0 1 0 .1 0M-5-2h6${close ? "" : "M-2-5v6"}`}
              />
            </Icon>
          </button>
        </div>
      </div>
    </>
  );
}

function shotOf(element: HTMLElement, box: Plan["box"]): Shot {
  const { clientWidth, clientHeight, scrollLeft, scrollTop, firstElementChild } = element;
  const scale = (firstElementChild?.clientWidth || box.width) / box.width;
  const [x, y] = [scrollLeft + clientWidth / 2, scrollTop + clientHeight / 2];
  return { x: box.x + x / scale, y: box.y + y / scale, scale };
}

function showShot(element: HTMLElement, box: Plan["box"], { x, y, scale }: Shot) {
  element.style.setProperty("--city-width", `${box.width * scale}px`);
  element.style.setProperty("--target-scale", `${Math.max(1, FINGER / (STEP * scale))}`);
  element.scrollTo(
    (x - box.x) * scale - element.clientWidth / 2,
    (y - box.y) * scale - element.clientHeight / 2,
  );
}

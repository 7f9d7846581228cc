import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { wantsMotion } from "../../ui/motion.ts";
import type { Point } from "../../ui/svg.tsx";
import { type Plan, STEP } from "./plan.ts";

/** With fewer pixels than this between spaces, the page opens on the close-up. */
const CRAMPED = 26;

interface Props {
  box: Plan["box"];
  follow: Point | undefined;
  children: ComponentChildren;
  /** Stays in place while the city scrolls. */
  overlay: ComponentChildren;
  legend: ComponentChildren;
}

/** The whole city, or a close-up that scrolls, with one pixel to a unit: room for a finger. */
export function Viewport({ box, follow, children, overlay, legend }: Props) {
  const frame = useRef<HTMLDivElement>(null);
  const [close, setClose] = useState(false);

  useLayoutEffect(() => {
    setClose(((frame.current?.clientWidth ?? 0) / box.width) * STEP < CRAMPED);
  }, [box]);

  useEffect(() => {
    if (!frame.current || !close || !follow) return;
    const { clientWidth, clientHeight, scrollWidth } = frame.current;
    const scale = scrollWidth / box.width;
    frame.current.scrollTo({
      left: (follow.x - box.x) * scale - clientWidth / 2,
      top: (follow.y - box.y) * scale - clientHeight / 2,
      behavior: wantsMotion() ? "smooth" : "instant",
    });
  }, [box, close, follow]);

  return (
    <div class="board chase">
      <div class="frame">
        <div ref={frame} class={close ? "viewport close" : "viewport"}>
          <div style={{ width: close ? `max(130%, ${box.width}px)` : "100%" }}>{children}</div>
        </div>
        {overlay}
      </div>
      {legend}
      <button type="button" class="zoom quiet" onClick={() => setClose(!close)}>
        {close ? "Whole city" : "Zoom in"}
      </button>
    </div>
  );
}

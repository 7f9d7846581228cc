import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { disarmFrom } from "./arming.ts";

/**
 * A strip across the page whose height changes with its content. The styles get that height as
 * `--NAME-height`. A change moves all that follows, so those buttons ignore presses for a moment.
 */
export function Band({ name, children }: { name: string; children: ComponentChildren }) {
  const band = useRef<HTMLDivElement>(null);
  const height = useRef<number | undefined>(undefined);
  const { style } = document.documentElement;
  function measure() {
    if (!band.current || band.current.offsetHeight === height.current) return;
    height.current = band.current.offsetHeight;
    style.setProperty(`--${name}-height`, `${height.current}px`);
    disarmFrom(band.current);
  }
  useLayoutEffect(measure);
  useLayoutEffect(() => {
    // In the next frame, since browsers report an error if an observer resizes other elements.
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    if (band.current) observer.observe(band.current);
    return () => {
      observer.disconnect();
      style.removeProperty(`--${name}-height`);
    };
  }, [name]);
  return (
    <div ref={band} class={name}>
      {children}
    </div>
  );
}

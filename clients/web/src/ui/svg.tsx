import type { ComponentChildren } from "preact";

export interface Point {
  x: number;
  y: number;
}

export const INK = "#23262f";
export const PAPER = "#fbf5e4";

export const at = ({ x, y }: Point, scale = 1) => `translate(${x} ${y}) scale(${scale})`;

/** The same as a style, which can be animated. */
export const place = ({ x, y }: Point) => ({ transform: `translate(${x}px, ${y}px)` });

/** Puts a drawing whose centre is the origin among text. Without a label it is decoration. */
export function Icon(props: { size?: number; label?: string; children: ComponentChildren }) {
  const { size = 48, label } = props;
  return (
    <svg
      class="icon"
      viewBox={`${-size / 2} ${-size / 2} ${size} ${size}`}
      role="img"
      aria-label={label}
      aria-hidden={!label}
    >
      {props.children}
    </svg>
  );
}

/** Outlines its shapes in ink, and fills them with `paint` unless they have a fill. */
export function Inked(props: { paint?: string; children: ComponentChildren }) {
  return (
    <g class="inked" fill={props.paint ?? "currentColor"}>
      {props.children}
    </g>
  );
}

// Each drawing fits a square of 48 around the origin. The parties differ in their hats.
import { Party } from "@rapsheet/client/duel";
import { seatClass } from "../../ui/Names.tsx";
import { INK, Inked, PAPER } from "../../ui/svg.tsx";
import { seatOf } from "./parties.ts";

const SKIN = "#f0c39b";
const fedora = (
  <>
    <path d="M-8-4h16v2q-1 4-7 2v-2h-2v2q-6 2-7-2z" fill={INK} stroke="none" />
    <path d="M-2 4.5q3 1 5.5-1" fill="none" />
    <path d="M-10-11l2-10 8 2 8-2 2 10zM-18-9q18-6 36 0-18 5-36 0z" />
    <path d="M-9.5-13h19" stroke={PAPER} stroke-width="2" />
  </>
);
const topHat = (
  <>
    <path d="M0 1.5q4 2 8-.5-2 5-8 2.5-6 2.5-8-2.5 4 2.5 8 .5z" fill={INK} stroke="none" />
    <path d="M-8-9l-1-15h18l-1 15zM-13-10h26v3h-26z" />
    <path d="M-7.5-12.5h15" stroke={INK} stroke-width="3" />
  </>
);
const policeCap = (
  <>
    <path d="M-9-9l-5-7 14-6 14 6-5 7z" />
    <path d="M-10-10h20l1 4h-22z" fill={INK} />
    <circle cy="-15.5" r="2.5" fill="#f7cf3d" />
  </>
);

export function Figure({ party }: { party: Party }) {
  const police = party === Party.POLICE;
  return (
    <g class={police ? "police" : seatClass(seatOf(party))}>
      <Inked>
        <path d="M-17 22q0-17 17-17t17 17z" />
        {police ? (
          <path d="M0 9l1.8 4h4.2l-3.3 3 1.3 4-4-2.4-4 2.4 1.3-4-3.3-3h4.2z" fill="#f7cf3d" />
        ) : (
          <path d="M-6 6l6 14 6-14z" fill={PAPER} />
        )}
        <circle cy="-2" r="9.5" fill={SKIN} />
        <path d="M-3.5-2v1M3.5-2v1" stroke-width="2.2" />
        {police ? policeCap : seatOf(party) ? topHat : fedora}
      </Inked>
    </g>
  );
}

export function Boss({ party }: { party: Party }) {
  return (
    <g class={seatClass(seatOf(party))}>
      <circle r="23" fill={PAPER} stroke="currentColor" stroke-width="4" />
      <g transform="translate(0 -1) scale(.78)">
        <Figure party={party} />
      </g>
    </g>
  );
}

export function ShadowPawn() {
  return (
    <>
      <circle r="23" fill="#9fb0c0" stroke={INK} stroke-width="3" />
      <path d="M0-19q12 6 12 19l5 15q-17 9-34 0l5-15q0-13 12-19z" fill="#14161d" />
      <path d="M-8-4l6 2.5q-4 3-6-2.5zM8-4l-6 2.5q4 3 6-2.5z" fill="#9ff5dc" />
    </>
  );
}

export function Potion() {
  return (
    <Inked paint="#e4f6f2">
      <path d="M-5-15h10v8a14 14 0 1 1-10 0z" />
      <path d="M-13.8 4q7-4 14 0t13.6 0a14 14 0 1 1-27.6 0z" fill="#35c48f" />
      <path d="M-6-21h12v6h-12z" fill="#b07d48" />
      <path d="M-4 11v.1M4 14v.1M5 8v.1" stroke="#fff" stroke-width="3" />
    </Inked>
  );
}

// Each drawing fits a square of 48 around the origin.
import type { Colour } from "@rapsheet/client/chase";
import { INK, Inked, PAPER } from "../../ui/svg.tsx";
import { PAINTS } from "./buildings.tsx";

function Wheels() {
  return (
    <>
      {[-13, 13].map((x) => (
        <g key={x}>
          <circle cx={x} cy="11" r="5.5" fill={INK} />
          <circle cx={x} cy="11" r="2.5" fill="#d9dce2" />
        </g>
      ))}
    </>
  );
}

const CAR = "M-23 10v-8q0-4 6-5l5-9h19l7 9q9 1 9 6v7z";

/** Painted in the current colour, with the seat's number on its door. */
export function Car({ seat }: { seat: number }) {
  return (
    <Inked>
      <path d={CAR} stroke={PAPER} stroke-width="5" />
      <path class="beacon" d="M-6-12v-3a3.5 3.5 0 0 1 7 0v3z" fill="#58c4ff" />
      <path d={CAR} />
      <path d="M-13-3.5l3-6h6.5v6zM-1-3.5v-6h7l4.5 6z" fill="#d6eeff" />
      <path d="M19 1h4v3h-4z" fill="#ffe28a" />
      <Wheels />
      <circle cy="4.5" r="7" fill={PAPER} />
      <text y="5" font-size="12" fill={INK}>
        {seat + 1}
      </text>
    </Inked>
  );
}

export function Van({ colour }: { colour: Colour }) {
  return (
    <Inked paint={PAINTS[colour]}>
      <path d="M-22 11v-23q0-2 2-2h31l7 11 4 2v12z" />
      <path d="M5-11h5l5 8h-10z" fill="#d6eeff" />
      <path d="M1-14v25M-22 2h23" fill="none" />
      <Wheels />
    </Inked>
  );
}

export function Ede() {
  return (
    <Inked paint={INK}>
      <path d="M-15 21q0-13 15-13t15 13z" fill={PAPER} />
      <path d="M-11 12h22l2 2.5h-26zM-14.5 17.5h29v1.5h-29z" stroke="none" />
      <circle cy="-2" r="12.5" fill="#f0c39b" />
      <path d="M-13-6h26v6q-6 4-13 0-7 4-13 0z" />
      <path d="M-14-8q0-13 14-13t14 10l6 3z" fill="#555c6b" />
      <path d="M-8-2.5a3 2 0 1 0 0-.1zM2.5-2.5a3 2 0 1 0 0-.1z" fill={PAPER} stroke="none" />
      <path d="M-4 6q5 2 9-1.5" fill="none" />
    </Inked>
  );
}

export function Barrier() {
  return (
    <Inked paint={PAPER}>
      <path d="M-14-10h4v26h-4zM10-10h4v26h-4zM-20-8h40v13h-40z" />
      <path d="M-15-8h7l-5 13h-7zM-1-8h7l-5 13h-7zM13-8h7l-5 13h-7z" fill="#d8342a" />
      <circle cx="-12" cy="-12" r="3.5" fill="#ffb52e" />
      <circle cx="12" cy="-12" r="3.5" fill="#ffb52e" />
    </Inked>
  );
}

export function Mug() {
  return (
    <Inked paint="#f2b134">
      <path d="M9-5h10v17h-10v-4h6v-9h-6z" fill={PAPER} />
      <path d="M-14-10h24v29h-24z" />
      <path d="M-7-1v14M3-1v14" />
      <path d="M-14-7a5 5 0 0 1 2-10 7 7 0 0 1 12-1 6 6 0 1 1 9 11z" fill="#fff" />
    </Inked>
  );
}

export function Newspaper() {
  return (
    <Inked paint="#fff">
      <path d="M-18-15h36v30h-36z" />
      <path d="M-13-10h26v5h-26zM-13 0h10v10h-10z" fill={INK} />
      <path d="M2 1h11M2 5h11M2 9h11" />
    </Inked>
  );
}

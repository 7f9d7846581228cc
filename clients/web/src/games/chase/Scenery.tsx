import { at, type Point } from "../../ui/svg.tsx";

// Pale and without outlines, so that nobody takes them for scenes.
const trees = (
  <>
    <path d="M-9 4v10M10 8v9" stroke="#8d8560" stroke-width="3" />
    <circle cx="-9" cy="-3" r="11" fill="#8fb374" />
    <circle cx="-12" cy="-6" r="5" fill="#a1c184" />
    <circle cx="10" cy="4" r="8" fill="#7ea669" />
  </>
);
const firs = (
  <path d="M-7-17l8 14h-4l7 13h-22l7-13h-4zM11-6l6 11h-3l5 10h-16l5-10h-3z" fill="#7ea669" />
);
const cottage = (
  <>
    <path d="M-12-1h24v15h-24z" fill="#e9e2c6" />
    <path d="M-15 0l6-11h18l6 11z" fill="#c2a283" />
    <path d="M-8 4h5v5h-5zM3 4h5v10h-5z" fill="#b3b195" />
  </>
);
const terrace = (
  <>
    <path d="M-17 15v-21h16v21zM1 15v-15h16v15z" fill="#e3dcc0" />
    <path d="M-19-5l10-10 10 10zM-1 1l10-9 10 9z" fill="#a9a894" />
    <path d="M-14-2h4v4h-4zM-8-2h4v4h-4zM-11 7h4v8h-4zM7 5h4v4h-4z" fill="#b3b195" />
  </>
);
const pond = (
  <>
    <path d="M-19 2q0-12 15-11t21 4q5 14-12 15t-24-8z" fill="#a5cbd0" />
    <path d="M-9-1h8M2 4h8" stroke="#d3e8e6" stroke-width="2" stroke-linecap="round" />
  </>
);
const CHOICES = [trees, cottage, null, firs, trees, terrace, null, trees, cottage, pond, firs];

/** Fills free ground, the same way every time. */
export function Scenery({ ground }: { ground: Point[] }) {
  return (
    <>
      {ground.map((point, index) => {
        const noise = Math.abs(Math.round(Math.sin(point.x * 12.9 + point.y * 78.2) * 9973));
        return (
          <g key={index} transform={at(point)}>
            {CHOICES[noise % CHOICES.length]}
          </g>
        );
      })}
    </>
  );
}

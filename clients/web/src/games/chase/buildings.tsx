// Each drawing fits a square of 48 around the origin.

import { Building, Colour } from "@rapsheet/client/chase";
import { t } from "../../i18n/index.ts";
import { INK, Inked, PAPER } from "../../ui/svg.tsx";

export const PAINTS: Record<Colour, string> = {
  [Colour.UNSPECIFIED]: "#c9bfa5",
  [Colour.RED]: "#e9604f",
  [Colour.BLUE]: "#5d9fe8",
  [Colour.GREEN]: "#45b062",
  [Colour.YELLOW]: "#f7cf3d",
  [Colour.WHITE]: "#ffffff",
};

const SHADE = "#0004";
const GLASS = "#2f3d52";

const DRAWINGS = {
  [Building.UNSPECIFIED]: null,
  [Building.BANK]: (
    <>
      <path d="M-18-6h36v21h-36z" />
      <path d="M-18-6h36v21h-36z" fill="#0007" />
      <path d="M-18-6h5v21h-5zM-8-6h5v21h-5zM3-6h5v21h-5zM13-6h5v21h-5z" />
      <path d="M-22-5v-3l22-13 22 13v3zM-21 15h42v5h-42z" />
      <circle cy="-12" r="3.6" fill="#ffe28a" />
    </>
  ),
  [Building.FACTORY]: (
    <>
      <path d="M11-21a4 4 0 0 0-7-2 4 4 0 0 0-6 3 4 4 0 0 0 6 3 4 4 0 0 0 7-4" fill={PAPER} />
      <path d="M11 0l1-19h7l1 19z" />
      <path d="M12-15h7v3h-7z" fill={SHADE} />
      <path d="M-21 20v-22l10-8v8l10-8v8l10-8v8h12v22z" />
      <path d="M-17 4h6v6h-6zM-7 4h6v6h-6zM8 8h9v12h-9z" fill={GLASS} />
    </>
  ),
  [Building.MUSEUM]: (
    <>
      <path d="M0-18v-6l7 2-7 2" fill={PAPER} />
      <path d="M-12-5a12 13 0 0 1 24 0z" />
      <path d="M0-18q-6 4-5 13h10q1-9-5-13" fill={SHADE} />
      <path d="M-21-1h42v21h-42zM-22-5h44v4h-44z" />
      <path d="M-5 20v-11a5 5 0 0 1 10 0v11zM-17 14v-7a3 3 0 0 1 6 0v7z" fill={GLASS} />
      <path d="M11 14v-7a3 3 0 0 1 6 0v7z" fill={GLASS} />
    </>
  ),
  [Building.CHURCH]: (
    <>
      <path d="M-4 20v-23h18l6 9v14zM-19 20v-26l8-13 8 13v26z" />
      <path d="M-19-6l8-13 8 13zM-3-3h17l6 9h-23z" fill={SHADE} />
      <path d="M-11-19v-7M-14-23.5h6" fill="none" />
      <path d="M-15 20v-7a4 4 0 0 1 8 0v7zM2 16v-4l2-2 2 2v4zM11 16v-4l2-2 2 2v4z" fill={GLASS} />
      <circle cx="-11" cy="1" r="3.2" fill={PAPER} />
    </>
  ),
  [Building.VILLA]: (
    <>
      <path d="M8-10v-10h5v10zM-17-4h34v24h-34zM-21-3l9-13h24l9 13z" />
      <path d="M-21-3l9-13h24l9 13z" fill={SHADE} />
      <path d="M-6-3v-6l6-5 6 5v6z" />
      <path d="M-3.5 20v-12h7v12zM-13 3h6v8h-6zM7 3h6v8h-6zM-1.5-8h3v3h-3z" fill={GLASS} />
      <path d="M-23 20a5 5 0 1 1 9 0zM14 20a5 5 0 1 1 9 0z" fill="#5d8a4a" />
    </>
  ),
};

export function SceneBuilding({ building, colour }: { building: Building; colour: Colour }) {
  return <Inked paint={PAINTS[colour]}>{DRAWINGS[building]}</Inked>;
}

export function Headquarters() {
  return (
    <Inked paint="#24488f">
      <path d="M-4-17v-3a4 4 0 0 1 8 0v3z" fill="#7fd4ff" />
      <path d="M-20-14h40v34h-40zM-22-17h44v4h-44z" />
      <path d="M-18-10h36v11h-36z" fill={PAPER} />
      <path d="M-4 20v-14h8v14zM-16 6h7v7h-7zM9 6h7v7h-7z" fill="#bfe2ff" />
      <text y="-4" font-size="8.5" fill={INK}>
        {t("POLICE")}
      </text>
    </Inked>
  );
}

export function Paule() {
  return (
    <Inked paint="#8a5a2e">
      <path d="M-16 20q0-17 16-17t16 17z" />
      <circle cy="-5" r="10" fill="#f0c39b" />
      <path d="M-11-8q0-11 12-11t10 8l6 3zM-10 3l10 10 10-10 2 6-12 11-12-11z" />
      <path d="M-7-5h6v3h-6zM2-5h6v3h-6z" fill={INK} />
    </Inked>
  );
}

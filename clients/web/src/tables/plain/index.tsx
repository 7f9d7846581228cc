import { type JsonValue, toJson } from "@bufbuild/protobuf";
import { AnySchema } from "@bufbuild/protobuf/wkt";
import { registry } from "@rapsheet/client";
import { t } from "../../i18n/index.ts";
import { DieFace } from "../../ui/Die.tsx";
import { inWords } from "../../ui/words.ts";
import { Mat } from "../Mat.tsx";
import type { BoardProps, Table } from "../table.ts";
import { BEAT } from "../table.ts";

/** For a game with no table of its own: its view as a list, and a button for each move. */
export const plain: Table = {
  Board,
  ways: () => [{ clicks: [] }],
  ask: () => ({ text: t("Choose a move.") }),
  millis: () => BEAT,
  box: { Cover, blurb: t("Played from a list of moves."), rules: () => [] },
};

function Cover() {
  return (
    <>
      <rect width="480" height="170" fill="#3d6b62" />
      <g transform="translate(195 85) rotate(-14) scale(1.8)">
        <DieFace value={5} />
      </g>
      <g transform="translate(290 90) rotate(12) scale(1.8)">
        <DieFace value={2} />
      </g>
    </>
  );
}

function Board({ game, view, acting }: BoardProps) {
  const options = { registry, useProtoFieldName: true, alwaysEmitImplicit: true };
  return (
    <>
      <section class="board card plain" aria-label={t("Position")}>
        <Value json={toJson(AnySchema, view, options)} />
      </section>
      <ul class="tray mats" aria-label={t("Players")}>
        {game.seats.map(({ seat }) => (
          <Mat key={seat} game={game} acting={acting} seat={seat} piece={seat + 1} />
        ))}
      </ul>
    </>
  );
}

function Value({ json }: { json: JsonValue }) {
  if (typeof json === "boolean") return <>{json ? t("yes") : t("no")}</>;
  if (json === null || typeof json !== "object") return <>{String(json)}</>;
  if (Array.isArray(json)) {
    return (
      <ol>
        {json.map((each, index) => (
          <li key={index}>
            <Value json={each} />
          </li>
        ))}
      </ol>
    );
  }
  const fields = Object.entries(json).filter(([name]) => name !== "@type");
  return (
    <dl>
      {fields.map(([name, value]) => (
        <div key={name}>
          <dt>{inWords(name)}</dt>
          <dd>
            <Value json={value} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

import { type JsonValue, toJson } from "@bufbuild/protobuf";
import { AnySchema } from "@bufbuild/protobuf/wkt";
import { type Game, registry } from "@rapsheet/client";
import { t } from "../../i18n/index.ts";
import { inWords } from "../../ui/words.ts";
import { SeatList } from "../Seats.tsx";

/** For a game whose own table is missing or has `failed`: its view as a list. */
export function PlainBoard({ game, failed }: { game: Game; failed: boolean }) {
  const options = { registry, useProtoFieldName: true, alwaysEmitImplicit: true };
  return (
    <>
      <section class="board card plain" aria-label={t("Position")}>
        {failed && <small>{t("This game’s own table has failed. You can play on here.")}</small>}
        {game.view && <Value json={toJson(AnySchema, game.view, options)} />}
      </section>
      <div class="tray">
        <SeatList game={game} seats={game.seats.map(({ seat }) => seat)} />
      </div>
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

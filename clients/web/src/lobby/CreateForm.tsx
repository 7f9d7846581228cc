import { useAttempt } from "../calls.ts";
import { t } from "../i18n/index.ts";
import type { BoxedType } from "../tables/box.tsx";
import { Choice } from "../ui/Choice.tsx";
import { openTable } from "./open.ts";
import { contentName, OptionFields, readOptions } from "./options.tsx";
import { CasualFields, PaceFields, readTerms } from "./terms.tsx";

export function CreateForm({ type }: { type: BoxedType }) {
  const { gameType, minSeats, maxSeats, contentNames, options } = type;
  const { busy, run } = useAttempt();
  const seats = Array.from({ length: maxSeats - minSeats + 1 }, (_, index) => minSeats + index);

  const create = (form: FormData) =>
    openTable(
      {
        gameType,
        seatCount: Number(form.get("seats") ?? minSeats),
        content: String(form.get("content") ?? ""),
        ...readTerms(form),
        private: form.has("private"),
        options: readOptions(options, type.box, form),
      },
      { sit: form.has("sit") },
    );

  return (
    <form
      class="create"
      onSubmit={(event) => {
        event.preventDefault();
        const form = new FormData(event.currentTarget);
        run(() => create(form));
      }}
    >
      {seats.length > 1 && (
        <Choice label={t("Seats")} name="seats" of={seats.map((n) => [n, `${n}`])} />
      )}
      {contentNames.length > 1 && (
        <Choice
          label={t("Board or mix")}
          name="content"
          of={contentNames.map((n) => [n, contentName(n)])}
        />
      )}
      <OptionFields defaults={options} box={type.box} />
      <PaceFields />
      <CasualFields />
      <div class="buttons">
        <label>
          <input type="checkbox" name="private" /> {t("Private")}
        </label>
        <label>
          <input type="checkbox" name="sit" defaultChecked /> {t("Take a seat")}
        </label>
        <button type="submit" aria-busy={busy}>
          {t("Open the table")}
        </button>
      </div>
    </form>
  );
}

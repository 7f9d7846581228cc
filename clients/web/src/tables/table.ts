import type { DescribeGameTypeResponse, Event, LegalMove } from "@rapsheet/client";
import type { Drawn, Fields, Frame, Question, TableModule, Way } from "@rapsheet/client/table";
import { t } from "../i18n/index.ts";
import { Store } from "../ui/store.ts";
import { fieldsOf, ownEvent, typed } from "./json.ts";
import { addressOf, addStyles, importModule } from "./modules.ts";

/** How long an event stays on the screen, unless its table says otherwise. */
export const USUAL_MILLIS = 450;

/**
 * A game's web table. All calls into its module go through here, so that none can break the page:
 * from its first failure on, the answers are those of the plain table.
 */
export class Table {
  /** Undefined while the plain table is used. */
  readonly module = new Store<TableModule | undefined>(undefined);
  private readonly ended = new AbortController();

  private constructor(readonly type: DescribeGameTypeResponse) {}

  /** The table's styles stay until `signal` aborts. */
  static async load(type: DescribeGameTypeResponse, signal: AbortSignal) {
    const table = new Table(type);
    if (!type.tableUrl) return table;
    try {
      const module = await importModule<TableModule>(type.tableUrl);
      if (module.styles) {
        signal.throwIfAborted();
        signal.addEventListener("abort", () => table.ended.abort());
        await addStyles(addressOf(type.tableUrl, module.styles), table.ended.signal);
      }
      table.module.set(module);
    } catch (error) {
      if (!signal.aborted) table.fail(error);
    }
    return table;
  }

  get failed() {
    return this.ended.signal.aborted;
  }

  fail(error: unknown) {
    console.error(`The table ${this.type.tableUrl} has failed, so the plain one is used.`, error);
    this.ended.abort();
    this.module.set(undefined);
  }

  /** Whether a stack trace, or an address, names one of the table's files. */
  isNamedIn(text: unknown) {
    return String(text).includes(addressOf(this.type.tableUrl, "."));
  }

  call<T>(use: (module: TableModule) => T): T | undefined {
    try {
      return this.module.value && use(this.module.value);
    } catch (error) {
      this.fail(error);
      return undefined;
    }
  }

  /** On the plain table, each move is a button of the page's. */
  ways({ move, description }: LegalMove, view: Fields): Way[] {
    const own = this.call(({ ways }) =>
      (ways?.({ ...typed(move), description }, view) ?? []).map((way) => ({
        ...way,
        clicks: [...way.clicks],
      })),
    );
    return own ?? [{ clicks: [] }];
  }

  ask(frame: Frame): Question {
    const own = this.call(({ ask }) => {
      const question = ask?.(frame);
      if (question === undefined || typeof question.text === "string") return question;
      throw new TypeError("`ask` must return an object with a `text`.");
    });
    return own ?? { text: t("Choose a move.") };
  }

  millis(event: Event): number {
    const own = ownEvent(event);
    return (own && this.call(({ millis }) => millis?.(own))) ?? USUAL_MILLIS;
  }

  picks(event: Event | undefined, bounds: readonly number[]): Drawn[] {
    const own = ownEvent(event);
    return (own && this.call(({ picks }) => [...(picks?.(own, bounds) ?? [])])) ?? [];
  }

  rules(): string[] {
    return this.call(({ rules }) => rules?.(fieldsOf(this.type.content)).map(String)) ?? [];
  }
}

import type { ComponentChildren } from "preact";
import { Chapter } from "../campaign/Chapter.tsx";
import { t } from "../i18n/index.ts";
import { Badge } from "../proof/Badge.tsx";
import type { GameCheck } from "../proof/check.ts";
import { Board, type BoardProps } from "../tables/Board.tsx";
import { Log } from "./Log.tsx";

interface Props extends BoardProps {
  check: GameCheck;
  /** What stands above the log. By default, the check's badge. */
  head?: ComponentChildren;
  children: ComponentChildren;
}

/** The board, its tray and the log: what a live game and a replay share. */
export function Tabletop({ check, head, children, ...board }: Props) {
  const { table, scene } = board;
  const [{ type }, { game }, rules] = [table, scene, table.rules()];
  return (
    <>
      <h1 class="unseen">{type.title}</h1>
      {game.view && <Board {...board} />}
      <div class="margin">
        <Chapter game={game} type={type} />
        {head ?? <Badge check={check} />}
        <Log {...{ table, scene, check }} />
        <footer>
          {rules.length > 0 && (
            <details>
              <summary>{t("How to play")}</summary>
              {rules.map((rule) => (
                <p key={rule}>{rule}</p>
              ))}
            </details>
          )}
          {children}
        </footer>
      </div>
    </>
  );
}

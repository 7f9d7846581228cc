import type { DescribeGameTypeResponse } from "@rapsheet/client";
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { Chapter } from "../campaign/Chapter.tsx";
import { t } from "../i18n/index.ts";
import { Badge } from "../proof/Badge.tsx";
import type { GameCheck } from "../proof/check.ts";
import { tableFor } from "../tables/index.ts";
import { standingEvents } from "./history.ts";
import { Log } from "./Log.tsx";
import type { Scene } from "./pacer.ts";
import type { Picker } from "./picker.ts";

interface Props {
  type: DescribeGameTypeResponse;
  scene: Scene;
  check: GameCheck;
  picker: Picker;
  children: ComponentChildren;
}

/** The board, its tray and the log: what a live game and a replay share. */
export function Tabletop({ type, scene, check, picker, children }: Props) {
  const { title, content } = type;
  const { game, events, acting } = scene;
  const { Board, box } = tableFor(game.gameType);
  const standing = useMemo(() => standingEvents(events), [events]);
  const rules = content ? box.rules(content) : [];
  return (
    <>
      <h1 class="unseen">{title}</h1>
      {game.view && content && (
        <Board {...{ game, content, acting, picker }} events={standing} view={game.view} />
      )}
      <div class="margin">
        <Chapter game={game} type={type} />
        <Badge check={check} />
        <Log scene={scene} check={check} />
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

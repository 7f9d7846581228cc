import type { Game } from "@rapsheet/client";
import { Cheating } from "@rapsheet/client/audit";
import { useEffect, useRef, useState } from "preact/hooks";
import { t } from "../i18n/index.ts";
import { Notice } from "../play/Notice.tsx";
import { Finding } from "../proof/Alarm.tsx";
import { go, links } from "../routes.ts";
import { Dialog } from "../ui/Dialog.tsx";
import { Store, useStore } from "../ui/store.ts";
import { capitalised } from "../ui/words.ts";
import { checkExport, type Refused } from "./exports.ts";

/** The export that has just been opened. */
const opened = new Store<{ gameId: string; version: number } | undefined>(undefined);

/** Opens an export that is dropped on the page. If `offered`, a button lets one pick it too. */
export function OpenExport({ offered }: { offered: boolean }) {
  const [shown, show] = useState<Refused & { name: string }>();
  const picker = useRef<HTMLInputElement>(null);
  /** The file that is being checked. Closing the dialog, or a second file, drops its result. */
  const awaited = useRef<File | undefined>(undefined);

  function close() {
    awaited.current = undefined;
    show(undefined);
  }

  async function open(files: FileList | null | undefined) {
    const [file, ...others] = Array.from(files ?? []);
    if (!file) return;
    const { name } = file;
    awaited.current = file;
    opened.set(undefined); // or "Your export holds" would seem to speak of this one
    if (others.length) {
      return show({ name: "", title: t("One export at a time"), text: t("Drop a single file.") });
    }
    show({ name, title: t("Checking the export…"), text: t("The file stays on this device.") });
    const outcome = await checkExport(file);
    if (awaited.current !== file) return;
    if ("title" in outcome) return show({ name, ...outcome });
    close();
    opened.set(outcome);
    go(links.replay(outcome.gameId, outcome.finished ? undefined : outcome.version));
  }

  useEffect(() => {
    const stop = new AbortController();
    function take(event: DragEvent) {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      if (event.type === "drop") open(event.dataTransfer.files);
    }
    addEventListener("dragover", take, stop);
    addEventListener("drop", take, stop);
    return () => {
      stop.abort();
      awaited.current = undefined;
    };
  }, []);

  return (
    <>
      {offered && (
        <p class="buttons open-export">
          <button type="button" class="quiet" data-harmless onClick={() => picker.current?.click()}>
            {t("Open an export")}
          </button>
          <small>{t("Or drop one on this page, to check it and watch its replay.")}</small>
          <input
            ref={picker}
            type="file"
            hidden
            onChange={({ currentTarget }) => {
              open(currentTarget.files);
              currentTarget.value = ""; // so that the same file can be picked again
            }}
          />
        </p>
      )}
      {shown && (
        <Dialog title={shown.title} onClose={close}>
          {shown.name && (
            <blockquote>
              <bdi>{shown.name}</bdi>
            </blockquote>
          )}
          <p role="status">{shown.text}</p>
          {shown.finding && (
            <p>
              {shown.finding instanceof Cheating ? (
                <Finding failure={shown.finding} />
              ) : (
                <small>
                  {t("For a report:")} <samp lang="en">{capitalised(shown.finding.message)}.</samp>
                </small>
              )}
            </p>
          )}
        </Dialog>
      )}
    </>
  );
}

/** Says in a replay what has been found of the export that led to it. */
export function OpenedNotice({ game }: { game: Game }) {
  const { gameId, version = 0 } = useStore(opened) ?? {};
  useEffect(() => () => void (opened.value?.gameId === game.id && opened.set(undefined)), []);
  if (gameId !== game.id) return null;
  const text =
    version < game.version
      ? t("Your export holds. This server has the same history, and more after event {version}.", {
          version,
        })
      : t("Your export holds, and this server has the same history.");
  return <Notice game={game} text={text} />;
}

import { useLoaded } from "../calls.ts";
import { t } from "../i18n/index.ts";
import { LanguageSwitch } from "../i18n/LanguageSwitch.tsx";
import { Notice } from "../play/Notice.tsx";
import { Replay } from "../study/Replay.tsx";
import type { Recording } from "../study/recording.ts";
import { ActionSlot } from "../ui/ActionBar.tsx";
import { Band } from "../ui/Band.tsx";
import { download, siteName } from "../ui/browser.ts";
import { dateInWords } from "../ui/words.ts";
import { type Contents, type Facts, readContents } from "./contents.ts";
import { Verdict, Warning } from "./Verdict.tsx";

const icon = document.querySelector<HTMLLinkElement>("link[rel=icon]")?.href;

export function SavedPage() {
  const { value, error } = useLoaded(readContents);
  return (
    <>
      <Band name="top">
        <header class="masthead">
          <span class="brand">
            <img src={icon} alt="" />
            <span translate={false}>{siteName}</span>
          </span>
          <ActionSlot />
          <LanguageSwitch />
        </header>
      </Band>
      <main>
        {value ? (
          <Saved {...value} />
        ) : (
          <h1 class="loading">
            {error
              ? t("This file is damaged, or this browser is too old for it.")
              : t("Setting the table…")}
          </h1>
        )}
      </main>
    </>
  );
}

function Saved({ facts, check, recording, analysis }: Contents) {
  const warning = <Warning {...{ facts, check }} alone={!recording} />;
  if (!recording) return warning;
  const { game } = recording;
  const exported = check.files.export;
  const sight = sightInWords(facts);
  const linkWarnings = [
    game.private && t("The game is private, but anyone who gets this file can see it."),
    location.protocol === "file:" &&
      t(
        "The link works only on this device. Send the file, and the end of the link from its # on.",
      ),
  ];
  return (
    <>
      {warning}
      <Replay
        {...{ recording, analysis }}
        standIn={!analysis && exported && game.view && t("This game cannot be analysed.")}
        badge={<Verdict {...{ facts, check }} />}
        notice={sight && <Notice game={game} text={sight} />}
        linkWarning={linkWarnings.filter(Boolean).join(" ")}
      >
        <About {...recording} />
        {exported && (
          <p class="buttons">
            <button
              type="button"
              class="quiet"
              onClick={() => download(`${game.id}.jsonl`, exported)}
            >
              {t("Save the export")}
            </button>
          </p>
        )}
      </Replay>
    </>
  );
}

function sightInWords({ everything, seat, status }: Facts) {
  if (everything) return "";
  const running = status === "unfinished" ? `${t("The game was still running.")} ` : "";
  if (seat === null) return running + t("This page shows only what everyone saw.");
  return running + t("This page shows the secrets of seat {seat}, and nobody else's.", { seat });
}

function About({ game, events, table }: Recording) {
  const time = events[0]?.time;
  const rows = [
    [table.type.title, game.private ? t("{id}, private", { id: game.id }) : game.id],
    ...(time ? [[t("Created"), dateInWords(time)]] : []),
  ];
  const labels = Object.entries(game.labels).sort();
  const list = (pairs: string[][]) => (
    <dl class="about">
      {pairs.map(([name, value]) => (
        <div key={name}>
          <dt>
            <bdi>{name}</bdi>
          </dt>
          <dd>
            <bdi>{value}</bdi>
          </dd>
        </div>
      ))}
    </dl>
  );
  return (
    <div class="card">
      {list(rows)}
      {labels.length > 0 && (
        <details open>
          <summary>{t("Labels")}</summary>
          {list(labels)}
        </details>
      )}
    </div>
  );
}

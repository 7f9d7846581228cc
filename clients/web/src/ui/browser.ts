// What the page asks of the browser: its title, ticks, motion preference, downloads and storage.
import { useEffect, useState } from "preact/hooks";

/** The server puts it in the page's title. */
export const siteName = document.title;

/** Gives the browser's tab and bar the theme's logo and colour, which CSS cannot do. */
export function themeTheBrowser() {
  const style = getComputedStyle(document.documentElement);
  const logo = /^url\((["']?)(.*)\1\)$/s.exec(style.getPropertyValue("--logo"))?.[2];
  if (logo) document.querySelector("link[rel=icon]")?.setAttribute("href", logo);
  const colour = style.getPropertyValue("--felt-dark");
  document.querySelector("meta[name=theme-color]")?.setAttribute("content", colour);
}

export function useTitle(title: string) {
  useEffect(() => {
    document.title = `${title} · ${siteName}`;
  }, [title]);
}

/** Renders the calling component again a few times a second, for a time that counts. */
export function useTicks(running: boolean) {
  const [, tick] = useState(0);
  useEffect(() => {
    if (!running) return;
    const timer = setInterval(() => tick(Date.now()), 250);
    return () => clearInterval(timer);
  }, [running]);
}

const reduced = matchMedia("(prefers-reduced-motion: reduce)");

export const wantsMotion = () => !reduced.matches;

/** Hands the browser a file to save. */
export function download(name: string, text: string) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

type Area = "localStorage" | "sessionStorage";

/** Undefined too if the browser forbids storage. */
export function readStored(key: string, area: Area = "localStorage"): string | undefined {
  try {
    return window[area].getItem(key) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Stores a value, or removes it if undefined, and tells whether that worked. */
export function writeStored(key: string, value: string | undefined, area: Area = "localStorage") {
  try {
    if (value === undefined) window[area].removeItem(key);
    else window[area].setItem(key, value);
    return true;
  } catch {
    return false;
  }
}

import { durationMs, timestampMs } from "@bufbuild/protobuf/wkt";
import type { Game } from "@rapsheet/client";
import { useEffect, useState } from "preact/hooks";
import { duration } from "../ui/words.ts";

const HURRY_SECONDS = 10;

export function Clock({ game: { deadline, moveTimeout } }: { game: Game }) {
  const [, tick] = useState(0);
  useEffect(() => {
    if (!deadline) return;
    const timer = setInterval(() => tick(Date.now()), 250);
    return () => clearInterval(timer);
  }, [deadline]);
  if (!deadline || !moveTimeout) return null;

  const whole = durationMs(moveTimeout) / 1000;
  // This device's clock may differ from the server's.
  const left = Math.max(0, Math.min(whole, (timestampMs(deadline) - Date.now()) / 1000));
  return (
    <span class={left < HURRY_SECONDS ? "clock hurry" : "clock"} role="timer">
      {duration(left)} left
      <progress value={left} max={whole} aria-hidden="true" />
    </span>
  );
}

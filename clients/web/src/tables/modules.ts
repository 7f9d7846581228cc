// Loads the modules in a game's package. @rapsheet/client/table has their contract.
import { baseUrl } from "../connection.ts";

const CONTRACT = 1;
const PATIENCE_MILLIS = 15_000;

/** A browser remembers that an import failed, so another attempt needs another address. */
const failures = new Map<string, number>();

/** The address of a path on the server, or of a file beside it. */
export function addressOf(path: string, file = ""): string {
  return new URL(file, baseUrl + path.slice(1)).href;
}

export async function importModule<Module extends { contract: number }>(path: string) {
  const failed = failures.get(path) ?? 0;
  try {
    const module: Module = await inTime(import(addressOf(path, failed ? `?again=${failed}` : "")));
    if (module.contract === CONTRACT) return module;
    throw new Error(`It exports the contract ${module.contract}, and this page knows ${CONTRACT}.`);
  } catch (error) {
    failures.set(path, failed + 1);
    throw error;
  }
}

/** Adds a stylesheet until `signal` aborts. It comes before the site's theme, which so wins. */
export function addStyles(href: string, signal: AbortSignal) {
  signal.throwIfAborted();
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
  document.querySelector("link[rel=stylesheet]")?.after(link);
  signal.addEventListener("abort", () => link.remove());
  return inTime(
    new Promise((resolve, reject) => {
      link.onload = resolve;
      link.onerror = () => reject(new Error(`Cannot load ${href}.`));
    }),
  );
}

function inTime<T>(loading: Promise<T>) {
  return new Promise<T>((resolve, reject) => {
    loading.then(resolve, reject);
    setTimeout(() => reject(new Error("It takes too long to load.")), PATIENCE_MILLIS);
  });
}

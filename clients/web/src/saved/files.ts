/**
 * Lets a table find its pictures and data as on a server, by `new URL(name, import.meta.url)`.
 * The import map has each file's `data:` address; a browser consults it only for imports.
 */
export function findEmbeddedFiles() {
  const { imports } = JSON.parse(document.querySelector("[type=importmap]")?.textContent ?? "");
  const files = new Map<string, string>(Object.entries(imports));
  globalThis.URL = new Proxy(URL, {
    construct(Native, [address, base]) {
      const url = new Native(address, base);
      const data = files.get(url.href.replace(/[?#].*/, ""));
      return data ? new Native(data + url.hash) : url;
    },
  });
}

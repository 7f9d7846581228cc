// Puts the TypeScript client where the server serves it from: the files of its npm package, which
// the server packs, and one module with all that a <script> needs.
import { existsSync } from "node:fs";
import { cp, readFile, writeFile } from "node:fs/promises";
import * as esbuild from "esbuild";

const source = "../typescript";

const entry = `
export * from "@rapsheet/client";
export * as audit from "@rapsheet/client/audit";
export * as chase from "@rapsheet/client/chase";
export * as duel from "@rapsheet/client/duel";
export { createConnectTransport } from "@connectrpc/connect-web";
`;

/** tsc leaves the output of a deleted source behind. */
const isCurrent = (path) => existsSync(path.replace(/dist(.*)\.(js|d\.ts)$/, "src$1.ts"));

/** `page` is how the page itself is bundled. */
export async function buildClient(page) {
  const outdir = `${page.outdir}/client`;
  for (const name of ["dist", "LICENSE", "README.md"]) {
    await cp(`${source}/${name}`, `${outdir}/package/${name}`, {
      recursive: true,
      filter: isCurrent,
    });
  }
  const manifest = JSON.parse(await readFile(`${source}/package.json`, "utf8"));
  delete manifest.scripts;
  delete manifest.devDependencies;
  await writeFile(`${outdir}/package/package.json`, `${JSON.stringify(manifest, null, 2)}\n`);

  await esbuild.build({
    stdin: { contents: entry, resolveDir: "." },
    outfile: `${outdir}/rapsheet-client.js`,
    banner: { js: "/*! Includes libraries named in ../licenses.txt. */" },
    alias: page.alias,
    target: page.target,
    bundle: true,
    minify: true,
    format: "esm",
  });
}

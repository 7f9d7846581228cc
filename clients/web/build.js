// Builds the page, the saved page, and the tables of Chase and Duel, into their Python packages.
// The same sources always give the same bytes.
import { readdirSync } from "node:fs";
import { rm } from "node:fs/promises";
import { basename } from "node:path";
import * as esbuild from "esbuild";
import { bundleCatalogues } from "./scripts/catalogues.js";
import { buildClient } from "./scripts/client.js";

const games = readdirSync("src/games").filter((name) => name !== "kit");
// The client is a link to its own folder, which has its own copies of these. Bundle ours alone.
const shared = ["@bufbuild/protobuf", "@connectrpc/connect"];

const common = {
  loader: { ".html": "copy", ".svg": "copy", ".txt": "copy" },
  alias: Object.fromEntries(shared.map((name) => [name, name])),
  bundle: true,
  minify: true,
  format: "esm",
  target: ["chrome120", "firefox121", "safari17"],
  logLevel: "info",
};

/** The client has Chase's and Duel's messages built in. The page asks the server, as for any game. */
const withoutGames = {
  name: "without games",
  setup(build) {
    build.onLoad({ filter: /rapsheet.games.\w+.v1.\w+_pb\.js$/ }, ({ path }) => {
      const game = basename(path, "_pb.js");
      const name = `file_rapsheet_games_${game}_v1_${game}`;
      return {
        contents: `export { file_rapsheet_v1_table as ${name} } from "../../../v1/table_pb.js";`,
      };
    });
  },
};

const page = {
  entryPoints: ["index.html", "icon.svg", "licenses.txt", "main.tsx", "style.css"].map(
    (file) => `src/${file}`,
  ),
  banner: { js: "/*! Includes the libraries named in licenses.txt. */" },
  plugins: [withoutGames, bundleCatalogues((area) => ![...games, "kit", "saved"].includes(area))],
  splitting: true, // few visitors need the libraries for signing in and for QR codes
  chunkNames: "[name]",
  outdir: "../../service/transport/static",
};

/** What `rapsheet replay --html` puts in its one file. */
const saved = {
  entryPoints: ["icon.svg", "licenses.txt", "saved/saved.tsx", "saved/saved.css"].map(
    (file) => `src/${file}`,
  ),
  entryNames: "[name]",
  external: ["./oidc.ts"], // nobody signs in without a server
  banner: { js: "/*! Includes the libraries whose licences are at the end of this page. */" },
  plugins: [
    withoutGames,
    bundleCatalogues((area) => ![...games, "kit", "lobby", "account"].includes(area)),
  ],
  outdir: "../python/cli/page/static",
};

const table = (game) => ({
  entryPoints: ["table.ts", "table.css", "box.ts", "cover.svg"].map(
    (file) => `src/games/${game}/${file}`,
  ),
  banner: {
    js: "/*! Built from clients/web. Includes libraries named in the page's licenses.txt. */",
  },
  plugins: [bundleCatalogues((area) => [game, "kit", "ui"].includes(area))],
  outdir: `../../domain/${game}/table`,
});

for (const part of [page, saved, ...games.map(table)]) {
  const options = { ...common, ...part };
  await rm(options.outdir, { recursive: true, force: true });
  if (process.argv.includes("--watch")) await (await esbuild.context(options)).watch();
  else await esbuild.build(options);
}
await buildClient({ ...common, ...page });

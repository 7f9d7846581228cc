// Builds the page into the Python package. The same sources always give the same bytes.
import { rm } from "node:fs/promises";
import * as esbuild from "esbuild";
import { bundleCatalogues } from "./scripts/catalogues.js";
import { buildClient } from "./scripts/client.js";

const outdir = "../../service/transport/static";
// The client is a link to its own folder, which has its own copies of these. Bundle ours alone.
const shared = ["@bufbuild/protobuf", "@connectrpc/connect"];

const options = {
  entryPoints: [
    "src/index.html",
    "src/icon.svg",
    "src/licenses.txt",
    "src/main.tsx",
    "src/style.css",
  ],
  loader: { ".html": "copy", ".svg": "copy", ".txt": "copy" },
  alias: Object.fromEntries(shared.map((name) => [name, name])),
  banner: { js: "/*! Includes the libraries named in licenses.txt. */" },
  plugins: [bundleCatalogues],
  bundle: true,
  minify: true,
  format: "esm",
  target: ["chrome120", "firefox121", "safari17"],
  logLevel: "info",
  outdir,
};

await rm(outdir, { recursive: true, force: true });
await buildClient(options);
if (process.argv.includes("--watch")) await (await esbuild.context(options)).watch();
else await esbuild.build(options);

// The page that `rapsheet replay --html` writes: the web replay, with the game inside the file.
import { render } from "preact";
import { language } from "../i18n/index.ts";
import { findEmbeddedFiles } from "./files.ts";
import { SavedPage } from "./SavedPage.tsx";

document.documentElement.lang = language;
findEmbeddedFiles();
render(<SavedPage />, document.body);

import { render } from "preact";
import { App } from "./App.tsx";
import { language } from "./i18n/index.ts";
import { keepSessionFresh } from "./session.ts";

document.documentElement.lang = language;
keepSessionFresh();
render(<App />, document.body);

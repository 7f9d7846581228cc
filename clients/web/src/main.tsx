import { render } from "preact";
import { App } from "./App.tsx";
import { language } from "./i18n/index.ts";
import { keepSessionFresh } from "./session.ts";
import { guardPresses } from "./ui/arming.ts";

document.documentElement.lang = language;
keepSessionFresh();
guardPresses();
render(<App />, document.body);

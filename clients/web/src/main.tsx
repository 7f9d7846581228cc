import { render } from "preact";
import { App } from "./App.tsx";
import { finishSignIn } from "./account/signIn.ts";
import { language } from "./i18n/index.ts";
import { keepSessionFresh } from "./session.ts";
import { guardPresses } from "./ui/arming.ts";
import { themeTheBrowser } from "./ui/browser.ts";

document.documentElement.lang = language;
addEventListener("load", themeTheBrowser);
keepSessionFresh();
finishSignIn();
guardPresses();
render(<App />, document.body);

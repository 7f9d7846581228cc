import { render } from "preact";
import { App } from "./App.tsx";
import { keepSessionFresh } from "./session.ts";

keepSessionFresh();
render(<App />, document.body);

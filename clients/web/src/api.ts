import type { Interceptor } from "@connectrpc/connect";
import { createConnectTransport } from "@connectrpc/connect-web";
import { Client } from "@rapsheet/client";
import { nameOpponents } from "./campaign/opponents.ts";
import { language } from "./i18n/index.ts";
import { Store } from "./ui/store.ts";

/** The server is wherever the page came from, under any path. */
export const baseUrl = new URL(".", location.href).href;

/** Counts the calls that have worked, so that one can listen for the end of an outage. */
export const answers = new Store(0);

const countAnswers: Interceptor = (next) => async (request) => {
  const response = await next(request);
  answers.set(answers.value + 1);
  return response;
};

export const transport = createConnectTransport({
  baseUrl,
  useBinaryFormat: true,
  interceptors: [countAnswers, nameOpponents],
});
export const api = new Client(transport, { language });

import { createConnectTransport } from "@connectrpc/connect-web";
import { Client } from "@rapsheet/client";
import { nameOpponents } from "./campaign/opponents.ts";
import { baseUrl, watchCalls } from "./connection.ts";
import { language } from "./i18n/index.ts";

export const transport = createConnectTransport({
  baseUrl,
  useBinaryFormat: true,
  interceptors: [watchCalls, nameOpponents],
});
export const api = new Client(transport, { language });

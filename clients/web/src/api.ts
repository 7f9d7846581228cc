import { createConnectTransport } from "@connectrpc/connect-web";
import { Client } from "@rapsheet/client";
import { nameOpponents } from "./campaign/opponents.ts";
import { baseUrl, watchCalls } from "./connection.ts";
import { language } from "./i18n/index.ts";

const describe = (gameType: string) => api.describeGameType({ gameType });

export const transport = createConnectTransport({
  baseUrl,
  useBinaryFormat: true,
  interceptors: [watchCalls, nameOpponents(describe)],
});
export const api: Client = new Client(transport, { language });

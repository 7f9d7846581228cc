import { createConnectTransport } from "@connectrpc/connect-web";
import { Client } from "@rapsheet/client";
import { language } from "./i18n/index.ts";

/** The server is wherever the page came from, under any path. */
const baseUrl = new URL(".", location.href).href;

export const transport = createConnectTransport({ baseUrl, useBinaryFormat: true });
export const api = new Client(transport, { language });

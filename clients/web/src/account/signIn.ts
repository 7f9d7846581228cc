// Signing in with the site's issuer: leaving for it, and coming back.
import { Client, type GetServerInfoResponse } from "@rapsheet/client";
import { api, transport } from "../api.ts";
import { asError } from "../calls.ts";
import { baseUrl } from "../connection.ts";
import { hasReason, InputError } from "../errors.ts";
import { t } from "../i18n/index.ts";
import { links, replace, route } from "../routes.ts";
import { dropIfLapsed, enter, hasSignedOut, type Offer, player, reloadPlayer } from "../session.ts";
import { readStored, writeStored } from "../ui/browser.ts";
import { Store } from "../ui/store.ts";
import type { Flow } from "./oidc.ts";

const KEY = "rapsheet.sign-in";

/** The issuer's answer is being checked, has failed, or opens another account than this one. */
export type Stage = "checking" | Error | Offer;

export const signingIn = new Store<Stage | undefined>(undefined);
route.listeners.add(() => signingIn.set(undefined));

export async function beginSignIn({ issuer, issuerClientId: clientId }: GetServerInfoResponse) {
  if (!isSecureContext) throw new InputError(t("Signing in needs an https:// address."));
  const { flow, address } = await import("./oidc.ts")
    .then(({ begin }) => begin({ issuer, clientId, redirectUri: baseUrl }, hasSignedOut()))
    .catch(failed);
  const { search, hash } = location;
  if (!writeStored(KEY, JSON.stringify({ flow, search, hash }), "sessionStorage")) {
    throw new InputError(t("Signing in needs this site to be allowed to store data."));
  }
  location.assign(address);
}

/** Does nothing unless the page's address holds the issuer's answer. */
export async function finishSignIn() {
  // An issuer that does not know `response_mode` answers in the query.
  const answer = [location.hash, location.search]
    .map((part) => new URLSearchParams(part.slice(1)))
    .find((each) => each.has("state") && (each.has("code") || each.has("error")));
  if (!answer) return;
  const { flow, search = "", hash } = JSON.parse(readStored(KEY, "sessionStorage") ?? "{}");
  writeStored(KEY, undefined, "sessionStorage");
  replace(`${baseUrl}${search}${hash || links.lobby}`);
  signingIn.set("checking");
  signingIn.set(await idToken(flow, answer).then(adoptToken).catch(asError));
}

async function idToken(flow: Flow | undefined, answer: URLSearchParams) {
  if (!flow) throw new InputError(t("That sign-in was begun elsewhere. Sign in again."));
  if (answer.get("error") === "access_denied")
    throw new InputError(t("The sign-in was cancelled."));
  return import("./oidc.ts").then(({ finish }) => finish(flow, answer)).catch(failed);
}

/** Links the present guest if it can. If the sign-in has its own player, it offers to switch. */
async function adoptToken(token: string): Promise<Offer | undefined> {
  const signedIn = new Client(transport, { token });
  if (player.value) {
    try {
      await api.players.linkIdentity({ issuerToken: token });
      return void (await reloadPlayer());
    } catch (error) {
      if (!hasReason(error, "SUBJECT_TAKEN", "ALREADY_LINKED") && !dropIfLapsed(error)) throw error;
    }
  }
  const session = await signedIn.refreshToken().catch(failed);
  const accept = () => enter({ ...session, renewable: true });
  if (!player.value) return void (await accept());
  return { ...(await signedIn.players.getPlayer({})), accept };
}

function failed(cause: unknown): never {
  console.warn("The sign-in has failed:", String(cause)); // for the site's operator
  throw new InputError(t("The sign-in did not work. Try again, or tell the site's operator."));
}

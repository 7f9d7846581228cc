// OpenID Connect's code flow, with PKCE. It is loaded only to sign in, so it imports none of the page.
import * as oauth from "oauth4webapi";

/** What must outlast the visit to the issuer. */
export interface Flow {
  issuer: string;
  clientId: string;
  redirectUri: string;
  state: string;
  nonce: string;
  verifier: string;
}

/** The server allows plain HTTP only for an issuer on this machine. */
const optionsFor = (issuer: string) => ({
  [oauth.allowInsecureRequests]: issuer.startsWith("http:"),
  signal: () => AbortSignal.timeout(30_000),
});

async function discover(issuer: string) {
  const url = new URL(issuer);
  return oauth.processDiscoveryResponse(url, await oauth.discoveryRequest(url, optionsFor(issuer)));
}

/** Returns where to send the browser. With `afresh`, the issuer ignores a session that it has. */
export async function begin(
  site: Pick<Flow, "issuer" | "clientId" | "redirectUri">,
  afresh: boolean,
) {
  const flow: Flow = {
    ...site,
    state: oauth.generateRandomState(),
    nonce: oauth.generateRandomNonce(),
    verifier: oauth.generateRandomCodeVerifier(),
  };
  const address = new URL((await discover(flow.issuer)).authorization_endpoint ?? "");
  oauth.checkProtocol(address, !flow.issuer.startsWith("http:"));
  const parameters = {
    client_id: flow.clientId,
    redirect_uri: flow.redirectUri,
    response_type: "code",
    response_mode: "fragment", // which keeps the code out of the logs of servers and proxies
    scope: "openid profile",
    state: flow.state,
    nonce: flow.nonce,
    code_challenge: await oauth.calculatePKCECodeChallenge(flow.verifier),
    code_challenge_method: "S256",
    ...(afresh && { prompt: "login" }),
  };
  for (const [name, value] of Object.entries(parameters)) address.searchParams.set(name, value);
  return { flow, address };
}

/** Trades the issuer's answer for an ID token. */
export async function finish(flow: Flow, answer: URLSearchParams): Promise<string> {
  const [server, client] = [await discover(flow.issuer), { client_id: flow.clientId }];
  const response = await oauth.authorizationCodeGrantRequest(
    server,
    client,
    oauth.None(),
    oauth.validateAuthResponse(server, client, answer, flow.state),
    flow.redirectUri,
    flow.verifier,
    optionsFor(flow.issuer),
  );
  const expected = { expectedNonce: flow.nonce, requireIdToken: true };
  const tokens = await oauth.processAuthorizationCodeResponse(server, client, response, expected);
  return tokens.id_token ?? "";
}

// A real OpenID provider on loopback, in which any name signs in. Run it in clients/web, which has
// the package. It prints its address, and then reads the page's, which is its client's redirect URI.
import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { createInterface } from "node:readline";

const located = createRequire(`${process.cwd()}/`).resolve("oidc-provider");
const { default: Provider } = await import(located);

const server = createServer().listen(0, "127.0.0.1");
await once(server, "listening");
const issuer = `http://127.0.0.1:${server.address().port}`;
const input = createInterface(process.stdin).on("close", () => process.exit());
console.log(issuer);
const [page] = await once(input, "line");

const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
const provider = new Provider(issuer, {
  clients: [{ client_id: "table", token_endpoint_auth_method: "none", redirect_uris: [page] }],
  clientBasedCORS: (_, origin) => origin === new URL(page).origin,
  jwks: { keys: [privateKey.export({ format: "jwk" })] },
  claims: { openid: ["sub"], profile: ["name"] },
  conformIdTokenClaims: false, // so that the ID token has the name, as with most providers
  findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, name: sub }) }),
});
// Its own forms would load a font from the internet.
provider.use(async (context, next) => {
  await next();
  if (typeof context.body === "string") context.body = context.body.replace(/@import url.*/, "");
});
server.on("request", provider.callback());
console.log("ready");

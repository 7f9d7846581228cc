import { api } from "../api.ts";
import { useLoaded } from "../calls.ts";
import { t, tx } from "../i18n/index.ts";
import { links } from "../routes.ts";
import { type Offer, player } from "../session.ts";
import { Action } from "../ui/Action.tsx";
import { useTitle } from "../ui/browser.ts";
import { IsolatedName } from "../ui/Names.tsx";
import { Pending } from "../ui/Pending.tsx";

interface Props {
  offer: Offer;
  explanation: string;
  onDone(): void;
}

/** Says whose account it is, and what becomes of the present one, before it switches. */
export function Switch({ offer, explanation, onDone }: Props) {
  const me = player.value;
  const leaves = me && me.id !== offer.playerId;
  const { value: present, error } = useLoaded(async (signal) =>
    leaves ? api.players.getPlayer({}, { signal }) : undefined,
  );
  useTitle(t("Switch accounts"));
  if (leaves && !present) return <Pending error={error} />;
  const lost = present && !present.hasRecoveryCode && !present.hasSignIn;
  const mine = <IsolatedName name={present?.displayName ?? ""} />;
  return (
    <section class="card sheet account">
      <h1>{tx("Go on as {name}?", { name: <IsolatedName name={offer.displayName} /> })}</h1>
      <p>{explanation}</p>
      {present && !lost && <p>{tx("This signs {name} out of this browser.", { name: mine })}</p>}
      {lost && (
        <p class="warning">
          {tx(
            "You are {name} in this browser. Unless another device has that account, you lose it, with its games and ratings. To keep it, first {protect}.",
            {
              name: mine,
              protect: (
                <a href={links.account} onClick={onDone}>
                  {t("make a recovery code")}
                </a>
              ),
            },
          )}
        </p>
      )}
      <p class="buttons">
        <Action
          confirm={lost ? t("Lose the other account?") : undefined}
          run={() => offer.accept().then(onDone)}
        >
          {t("Open this account")}
        </Action>
        <button type="button" class="quiet" onClick={onDone}>
          {t("Cancel")}
        </button>
      </p>
    </section>
  );
}

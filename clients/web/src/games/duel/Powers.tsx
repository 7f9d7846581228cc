import type { View } from "@rapsheet/client/duel";
import { t } from "../../i18n/index.ts";
import { Icon } from "../../ui/svg.tsx";
import { isPotionActive, isPrepared, RECIPES, SHADOWS } from "./effects.ts";
import { Potion, ShadowPawn } from "./pieces.tsx";

/** The cards that say what the potion and the Shadow do, and a campaign game's objective. */
export function Powers({ view }: { view: View }) {
  const [shadow, recipe, active] = [
    SHADOWS[view.shadow],
    RECIPES[view.recipe],
    isPotionActive(view),
  ];
  return (
    <div class="powers">
      {view.progress && (
        <section class="card objective">
          <h2>{t("Objective")}</h2>
          <p>{view.progress.description}</p>
        </section>
      )}
      {isPrepared(view) && (
        <>
          <section class={active ? "card power active" : "card power"}>
            <Icon>
              <Potion />
            </Icon>
            <h2>
              <small>{active ? t("Potion active") : t("Potion")}</small>
              {recipe.name}
            </h2>
            <p>{recipe.effect}</p>
          </section>
          <section class="card power shadow">
            <Icon size={52}>
              <ShadowPawn />
            </Icon>
            <h2>
              <small>{t("Shadow · acts on the last die")}</small>
              {shadow.name}
            </h2>
            <p>{shadow.effect}</p>
          </section>
        </>
      )}
    </div>
  );
}

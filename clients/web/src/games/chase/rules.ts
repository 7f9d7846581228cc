import { t } from "../../i18n/index.ts";

export const rules = () => [
  t(
    "Be the first to arrest Ede. On your turn the die is rolled, and you drive exactly that far. You may pass other cars, but not stop on one.",
  ),
  t(
    "Stop at HQ to learn his kind of building, and at Paule to learn the colour of his van. Together they name his scene. Each new clue moves him, up to 25 times.",
  ),
  t(
    "Stop on his scene and block one of six escape routes, plus one for each reinforcement. If the die shows a blocked route, you win. If not, you drive away by that roll.",
  ),
  t(
    "Stop on a newspaper to draw a card, or on roadworks to put up a barrier that no car can pass. Arrows mark one-way streets.",
  ),
  t(
    "To play a fingerprint or a blue light, click it before you choose a space. Both lengthen your move, and a blue light must take you to a scene.",
  ),
  t(
    "A pub card foils a rival's arrest. Everyone who holds any card is asked, so that nobody learns who has one.",
  ),
  t("If the last round ends without an arrest, Ede escapes and nobody wins."),
  t("Keys: Tab or the arrows to choose, Enter to play, Escape to go back."),
];

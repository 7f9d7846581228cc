// How the lobby presents My Game.
export const contract = 1;

const BLURBS = {
  en: "Five hidden cards each. The higher card takes the trick.",
  de: "Je fünf verdeckte Karten. Die höhere Karte macht den Stich.",
};
export const blurb = BLURBS[document.documentElement.lang] ?? BLURBS.en;

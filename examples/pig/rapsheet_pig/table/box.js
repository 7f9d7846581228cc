// How the lobby presents Pig.
export const contract = 1;

const BLURBS = {
  en: "Roll as often as you dare. A one loses what the turn has brought.",
  de: "Würfle, so oft du dich traust. Eine Eins kostet alles, was der Zug gebracht hat.",
};
export const blurb = BLURBS[document.documentElement.lang] ?? BLURBS.en;

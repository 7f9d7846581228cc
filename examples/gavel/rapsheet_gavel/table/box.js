// How the lobby presents Gavel.
export const contract = 1;
export const blurb = "Seven prizes, seven cards, and sealed bids. Equal bids cancel out.";

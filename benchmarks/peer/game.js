// A dice game for two with a state of Duel's size: 9 districts, 13 dice and 48 tiles.
// A turn is three moves, and a match is 20 turns.
const { INVALID_MOVE } = require("boardgame.io/core");

const MOVES = 60;
const DISTRICTS = 9;
const numbers = (count) => [...Array(count).keys()];

function throwDice({ G, random }, picked = numbers(G.dice.length)) {
  if (picked.some((index) => !(index in G.dice))) return INVALID_MOVE;
  for (const [n, face] of random.D6(picked.length).entries()) G.dice[picked[n]].face = face;
  G.played++;
}

function claim({ G, events, playerID }, number) {
  if (!(number in G.districts)) return INVALID_MOVE;
  const [district, gang] = [G.districts[number], G.gangs[playerID]];
  const [won] = district.tiles.splice(0, 1, G.bag.pop());
  district.owner = playerID;
  gang.tiles.push(won);
  for (const { face } of G.dice) if (face === won.value) gang.score++;
  G.played++;
  events.endTurn();
}

const game = {
  name: "dice",
  disableUndo: true, // in the peer's favour: by default it stores a copy of the state for each move
  setup({ random }) {
    const tiles = random.Shuffle(numbers(48).map((id) => ({ id, value: (id % 6) + 1 })));
    const colours = ["red", "blue", "green", "yellow"];
    return {
      played: 0,
      gangs: numbers(2).map(() => ({ tiles: [], score: 0 })),
      dice: numbers(13).map((n) => ({ face: 1, colour: colours[n % colours.length] })),
      districts: numbers(DISTRICTS).map((id) => ({ id, tiles: [tiles[id]], owner: null })),
      bag: tiles.slice(DISTRICTS),
    };
  },
  moves: { roll: throwDice, reroll: throwDice, claim },
  playerView: ({ G }) => ({ ...G, bag: G.bag.length }),
  endIf: ({ G }) => G.played === MOVES && { scores: G.gangs.map(({ score }) => score) },
};

// Every match makes the same moves.
const script = numbers(MOVES / 3).flatMap((turn) =>
  [
    { type: "roll", args: [] },
    { type: "reroll", args: [[1, 4, 6, 11]] },
    { type: "claim", args: [turn % DISTRICTS] },
  ].map((move) => ({ seat: turn % 2, ...move })),
);

module.exports = { game, script };

// The web table of My Game. It draws the board; the page adds the clocks, the log and the replay.
export const contract = 1;
export const styles = "table.css";

const WORDS = { en: { tricks: "Tricks" }, de: { tricks: "Stiche" } };
const words = WORDS[document.documentElement.lang] ?? WORDS.en;

/** Makes an element. Strings among the children become text, never HTML. */
function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

/** The page calls this once, and then the function that it returns for each frame. */
export function mount(element, page) {
  /** A card in a hand: face down, face up, or a button if it can be played. */
  function card(value, legalMoves) {
    if (!value) return make("span", "playing-card back");
    const move = legalMoves.find((each) => each.fields.card === value);
    if (!move) return make("span", "playing-card", value);
    const button = make("button", "playing-card", value);
    button.ariaLabel = move.description;
    button.onclick = () => page.play(move);
    return button;
  }

  return ({ view, legalMoves, yourSeat = 0 }) => {
    const side = (seat) => {
      const { cards, tricks } = view.hands[seat];
      const score = make("b", "", `${words.tricks}: ${tricks}`);
      const hand = make("div", "fan", ...cards.map((value) => card(value, legalMoves)));
      const plate = make("div", "card", page.nameplate(seat), score);
      return make("section", `side seat-${seat}`, plate, hand);
    };
    const played = (seat) => {
      const value = view.hands[seat].played;
      return make("span", `playing-card seat-${seat} ${value ? "played" : "gap"}`, value || "");
    };
    const [near, far] = [yourSeat, 1 - yourSeat];
    const trick = make("div", "fan", played(far), played(near));
    element.replaceChildren(make("div", "trick-game", side(far), trick, side(near)));
  };
}

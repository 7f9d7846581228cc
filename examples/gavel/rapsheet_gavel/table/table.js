// Gavel's web table: the prize on offer, your cards to bid with, and what each seat has bid.
export const contract = 1;
export const styles = "table.css";

export const ask = ({ view }) => ({ text: `Seal a bid for the prize of ${view.prize}.` });
export const millis = ({ type }) => (type === "BidsOpened" ? 1800 : 400);
export const rules = () => [
  "Each round, everyone seals one card as a bid for the prize. Each card can be used once.",
  "Equal bids cancel out, and the highest one left takes the prize. The highest score wins.",
];

/** Strings among the children become text, never HTML. */
function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

export function mount(element, page) {
  const [prizes, bidders] = [make("div", "prizes"), make("ol", "bidders")];
  // The buttons outlive the frames, so a rival's bid does not take the one under your finger away.
  const cards = [1, 2, 3, 4, 5, 6, 7].map((card) => {
    const button = Object.assign(make("button", "", card), { ariaLabel: `Bid ${card}` });
    button.onclick = () => page.play({ type: "Bid", fields: { card } });
    return { card, button };
  });
  const hand = make("div", "cards", ...cards.map(({ button }) => button));
  element.append(make("div", "gavel", prizes, hand, bidders));

  function bidder({ score, cards, hasBid, bid }, seat, opened) {
    // A sealed bid has a number only for its own seat.
    const shown = opened ? opened.cards[seat] || "" : hasBid ? (bid ?? "?") : "";
    return make(
      "li",
      `card seat-${seat}${opened?.winner === seat ? " taker" : ""}`,
      make("b", "bid", shown),
      page.nameplate(seat),
      make("b", "points", score),
      make("small", "", cards.length ? `Holds ${cards.join(" ")}` : "No cards left"),
    );
  }

  return ({ view, acting, legalMoves, yourSeat }) => {
    const opened = acting?.type === "BidsOpened" ? acting.fields : undefined;
    prizes.replaceChildren(
      make("b", "prize", opened?.points ?? (view.prize || "–")),
      make("p", "", ...view.prizesLeft.map((points) => make("span", "coin", points))),
    );
    bidders.replaceChildren(...view.hands.map((each, seat) => bidder(each, seat, opened)));
    for (const { card, button } of cards) {
      button.hidden = !view.hands[yourSeat]?.cards.includes(card);
      button.disabled = !legalMoves.some((move) => move.fields.card === card);
    }
  };
}

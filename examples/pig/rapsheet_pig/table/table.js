// Pig's web table: a lane for each seat that fills towards the goal, a die, and two buttons.
export const contract = 1;
export const styles = "table.css";

const WORDS = {
  en: { Roll: "Roll", Hold: "Hold", atStake: "at stake", poke: "poke", goal: "goal" },
  de: { Roll: "Würfeln", Hold: "Aufhören", atStake: "auf dem Spiel", poke: "Sack", goal: "Ziel" },
};

/** Strings among the children become text, never HTML. */
function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

export function mount(element, page) {
  const words = WORDS[document.documentElement.lang] ?? WORDS.en;
  const [throwing, lanes] = [make("div", "throw"), make("ol", "lanes")];
  // The buttons outlive the frames, and so keep the keyboard's focus.
  const buttons = ["Roll", "Hold"].map((type) => {
    const button = Object.assign(make("button", "", words[type]), { name: type });
    button.onclick = () => page.play({ type, fields: {} });
    return button;
  });
  element.append(make("div", "pig", throwing, make("div", "buttons", ...buttons), lanes));

  function lane({ view, options, result }, { score, poke }, seat) {
    const atStake = seat === view.turn && !result ? view.atStake : 0;
    const parts = Object.entries({ score, poke: poke ?? 0, stake: atStake }).map(([name, points]) => {
      const part = make("span", name);
      part.style.width = `${(100 * points) / options.goal}%`;
      return part;
    });
    const sum = make("p", "", make("b", "", score), ` + ${poke ?? "?"} ${words.poke}`);
    return make("li", `card seat-${seat}`, page.nameplate(seat), sum, make("div", "bar", ...parts));
  }

  return (frame) => {
    const { view, events, acting, legalMoves, options } = frame;
    const roll = events.findLast((event) => event.type === "DieRolled")?.fields.rolled[0];
    throwing.replaceChildren(
      make("p", "", make("b", "", view.atStake), words.atStake),
      make("span", acting?.type === "DieRolled" ? "cube tumbling" : "cube", roll ?? "?"),
      make("p", "", make("b", "", options.goal), words.goal),
    );
    lanes.replaceChildren(...view.hands.map((hand, seat) => lane(frame, hand, seat)));
    for (const button of buttons) {
      button.disabled = !legalMoves.some((move) => move.type === button.name);
    }
  };
}

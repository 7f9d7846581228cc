// The bar of `rapsheet dev`. It runs before the page's own script, and signs the page in as
// whichever seat is to be shown. window.py is the other half.

const PLAYER = "rapsheet.player"; // where the page keeps its session
const CHOICE = "rapsheet.dev.seat";
const FOLLOW = "follow";
const RETRY_MILLIS = 100;

// The page gets this tab's storage, so that a guest of `serve` on the same port is left alone.
Object.defineProperty(window, "localStorage", { value: sessionStorage });

let state = JSON.parse(document.querySelector("meta[name=rapsheet-dev]").content);
let shown; // the seat that the page is signed in as

const bar = make("aside", { className: "dev", ariaLabel: "rapsheet dev" });
const seats = make("select", { ariaLabel: "Play as", onchange: choose });
seats.add(new Option("Follow the turn", FOLLOW));
for (const [seat, { name }] of state.players.entries()) seats.add(new Option(name, seat));
seats.add(new Option("Spectator", "-1"));
seats.value = sessionStorage.getItem(CHOICE);
seats.value ||= FOLLOW;
const version = new Text(); // a change to its data does not wake the observer below
bar.append(make("b", { textContent: "dev" }));
if (state.game) bar.append(seats, button("Undo", "undo"), button("New game", "restart"), version);
if (state.note) bar.append(make("pre", { role: "status", textContent: state.note }));
if (state.error) {
  const textContent = `The game does not load. Mend it, and save.\n\n${state.error}`;
  bar.append(make("pre", { role: "alert", textContent }));
}
document.body.before(bar); // until the page has drawn its top band, whose height it allows for

if (state.game) {
  history.replaceState(null, "", `#/games/${state.game.id}`);
  show();
}
// The next seat takes over only once the page has acted out the last move.
new MutationObserver(showOnceDrawn).observe(document.body, {
  subtree: true,
  childList: true,
  attributeFilter: ["data-version"],
});
follow();

function make(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

function button(textContent, name) {
  const onclick = () => fetch(`dev/${name}?run=${state.run}`, { method: "POST" }).catch(() => {});
  return make("button", { type: "button", textContent, onclick });
}

function choose() {
  sessionStorage.setItem(CHOICE, seats.value);
  show();
}

function show() {
  const { waitingFor } = state.game;
  const onTurn = waitingFor.includes(shown) ? shown : (waitingFor[0] ?? shown ?? 0);
  const seat = seats.value === FOLLOW ? onTurn : Number(seats.value);
  version.data = `Version ${state.game.version}`;
  if (seat === shown) return;
  shown = seat;
  sessionStorage.setItem(PLAYER, JSON.stringify(state.players[seat] ?? null));
  dispatchEvent(new Event("storage"));
}

function showOnceDrawn() {
  if (state.game && !bar.closest(".top")) document.querySelector(".top")?.prepend(bar);
  if (document.querySelector(`.table[data-version="${state.game?.version}"]`)) show();
}

/** Hears of each move, and reloads the page once a save has started a new run. */
async function follow() {
  for (;;) {
    try {
      const answer = await fetch(`dev/state?after=${state.run}.${state.game?.version ?? 0}`);
      const next = await answer.json();
      if (next.run !== state.run) return location.reload();
      state = next;
      showOnceDrawn();
    } catch {
      await new Promise((resolve) => setTimeout(resolve, RETRY_MILLIS));
    }
  }
}

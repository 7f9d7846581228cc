// Keeps a press from acting on a choice that the player has had no time to see.
//
// A button is unarmed for a moment after it appears, changes its label or is pressed. Meanwhile it
// has `aria-disabled`, and presses on it are dropped. This watches the whole document, so that no
// component can forget it. A button that is safe to press in a hurry opts out with `data-harmless`.

/** Submit buttons are not guarded: Enter in a field presses one without the player aiming. */
const GUARDED = ":is(button:enabled:not([type=submit]), [role=button]):not([data-harmless])";
const PRESSABLE = "button, [role=button], a[href]";
/** Two clicks this near each other can be one double click. */
const SAME_SPOT_PIXELS = 16;

const timers = new WeakMap<Element, number>();
const armedAt = new WeakMap<Element, number>();
let labels = new Map<Element, string>();
/** When the pointer or key that is about to click went down. */
let pressBegan: number | undefined;
let decisionArmedAt = 0;
let lastClick: { control: Element; x: number; y: number; time: number } | undefined;

/** The stylesheet holds the delay, because it fades a button in over the same time. */
const armingMillis = () =>
  Number(getComputedStyle(document.documentElement).getPropertyValue("--arming-millis"));

export function guardPresses() {
  new MutationObserver(disarmChanged).observe(document.body, {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: ["role", "aria-label", "disabled"],
  });
  addEventListener("pointerdown", () => (pressBegan = performance.now()), { capture: true });
  addEventListener("keydown", onKeyDown, { capture: true });
  addEventListener("click", onClick, { capture: true });
}

/** Disarms buttons that look the same as before, but have moved or mean something new. */
export function disarm(controls: Iterable<Element>) {
  const guarded = [...controls].filter((control) => control.matches(GUARDED));
  const millis = guarded.length && armingMillis();
  if (!millis) return;
  for (const control of guarded) {
    control.setAttribute("aria-disabled", "true");
    armedAt.set(control, Infinity);
    clearTimeout(timers.get(control));
    timers.set(control, setTimeout(arm, millis, control));
  }
}

/** For a new decision. Its time guards a table's choices that are no buttons, as on a canvas. */
export function disarmChoices(controls: Iterable<Element>) {
  decisionArmedAt = performance.now() + armingMillis();
  disarm(controls);
}

export const isTooEarly = () => performance.now() < decisionArmedAt;

/** Disarms the buttons in an element, and all that come after it. */
export function disarmFrom(start: Element) {
  const follows = (each: Element) =>
    start.compareDocumentPosition(each) & Node.DOCUMENT_POSITION_FOLLOWING;
  disarm([...document.querySelectorAll(GUARDED)].filter(follows));
}

function arm(control: Element) {
  control.removeAttribute("aria-disabled");
  armedAt.set(control, performance.now());
}

function disarmChanged() {
  const before = labels;
  const controls = [...document.querySelectorAll(GUARDED)];
  labels = new Map(
    controls.map((each) => [each, each.getAttribute("aria-label") ?? each.textContent]),
  );
  disarm(controls.filter((each) => labels.get(each) !== before.get(each)));
}

function onKeyDown(event: KeyboardEvent) {
  const control = controlOf(event);
  if (event.key !== "Enter" && (event.key !== " " || !control)) return;
  if (!event.repeat) pressBegan = performance.now();
  else if (!control?.matches("[data-harmless]")) drop(event);
}

function onClick(event: MouseEvent) {
  const [control, time] = [controlOf(event), performance.now()];
  const began = pressBegan ?? time;
  pressBegan = undefined;
  if (!control) return;
  const early = control.matches(GUARDED) && began < (armedAt.get(control) ?? 0);
  if (early || endsDoubleClick(event, control, began)) return drop(event);
  disarm([control]);
  // A click from the keyboard has no `detail`, and no place.
  lastClick = event.detail ? { control, x: event.clientX, y: event.clientY, time } : undefined;
}

/** Whether this is the second half of a double click, and has landed on a different control. */
function endsDoubleClick({ detail, clientX, clientY }: MouseEvent, control: Element, time: number) {
  if (!detail || !lastClick || lastClick.control === control) return false;
  const near = Math.hypot(clientX - lastClick.x, clientY - lastClick.y) < SAME_SPOT_PIXELS;
  return near && time - lastClick.time < armingMillis();
}

const controlOf = ({ target }: Event) =>
  target instanceof Element ? target.closest(PRESSABLE) : null;

function drop(event: Event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

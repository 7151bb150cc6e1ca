// A change alters the page under the finger, so the second half of a double tap would land on something else.

const DOUBLE_TAP_MILLIS = 700;
const FINGER_PIXELS = 24;

let last = { x: 0, y: 0, at: Number.NEGATIVE_INFINITY, guarded: false };

/** Makes the page ignore a second tap on the spot that was just tapped. */
export function ignoreSecondTap() {
  last.guarded = true;
}

/** A click by keyboard has a detail of 0. @param {MouseEvent} event */
const isSecondTap = ({ detail, clientX, clientY, timeStamp }) =>
  last.guarded &&
  detail > 0 &&
  Math.hypot(clientX - last.x, clientY - last.y) < FINGER_PIXELS &&
  timeStamp - last.at < DOUBLE_TAP_MILLIS;

/** @param {MouseEvent} event */
function check(event) {
  if (isSecondTap(event)) {
    event.preventDefault();
    event.stopPropagation();
  } else if (event.type === "click") {
    last = { x: event.clientX, y: event.clientY, at: event.timeStamp, guarded: false };
  }
}

// It is the press that would move the focus.
addEventListener("mousedown", check, { capture: true });
addEventListener("click", check, { capture: true });

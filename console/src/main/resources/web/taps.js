// A change alters the page under the finger, so the second half of a double tap would land on something else.

const DOUBLE_TAP_MILLIS = 700;
const FINGER_PIXELS = 24;

let last = { x: 0, y: 0, at: Number.NEGATIVE_INFINITY, guarded: false };

/** Makes the page ignore a second tap on the spot that was just tapped. */
export function ignoreSecondTap() {
  last.guarded = true;
}

/** @param {MouseEvent} event */
function check(event) {
  const byKeyboard = event.detail === 0;
  if (byKeyboard) return;
  const near = Math.hypot(event.clientX - last.x, event.clientY - last.y) < FINGER_PIXELS;
  if (last.guarded && near && event.timeStamp - last.at < DOUBLE_TAP_MILLIS) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    last = { x: event.clientX, y: event.clientY, at: event.timeStamp, guarded: false };
  }
}

addEventListener("click", check, { capture: true });

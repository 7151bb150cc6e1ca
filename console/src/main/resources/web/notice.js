// The bar at the foot of the screen that tells what came of the user's last action.

import { h, morph } from "./dom.js";

const bar = /** @type {HTMLElement} */ (h("div.notice", { role: "status", tabindex: -1 }));
document.body.append(bar);

/** @type {Element | null} */
let origin = null;

/**
 * @param {string} words
 * @param {{trouble?: boolean, undo?: (() => void) | undefined}} [more]
 */
export function notify(words, { trouble = false, undo } = {}) {
  bar.classList.toggle("trouble", trouble);
  const buttons = h(
    "div.actions",
    {},
    undo && h("button", { type: "button", onclick: undo }, "Undo"),
    h("button", { type: "button", onclick: close }, "Close"),
  );
  morph(bar, h("div", {}, h("p", {}, words), buttons));
}

/** Undo is then one Tab away, and a second Enter cannot press the button that has replaced the first. */
export function focusNotice() {
  if (!bar.contains(document.activeElement)) origin = document.activeElement;
  bar.focus({ preventScroll: true });
}

function close() {
  bar.replaceChildren();
  if (origin instanceof HTMLElement) origin.focus({ preventScroll: true });
}

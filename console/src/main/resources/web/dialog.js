// The dialog in which a user silences or acknowledges an alert.

import { failureWords, report, send } from "./changes.js";
import { h } from "./dom.js";

/** @typedef {import("./changes.js").Request} Request */

/**
 * @param {object} content
 * @param {string} content.title
 * @param {string} content.subject
 * @param {string} content.effect
 * @param {Element[]} content.fields
 * @param {string} content.submit the label of the button
 * @param {(values: Record<string, FormDataEntryValue>) => Request} content.request
 * @param {(change: import("./changetypes").Change) => Request} content.undo
 */
export function askFor({ title, subject, effect, fields, submit, request, undo }) {
  const error = h("p.critical", { role: "alert" });
  const sendButton = h("button.primary", { type: "submit" }, submit);
  const cancelButton = h("button", { type: "button", onclick: () => dialog.close() }, "Cancel");
  const form = /** @type {HTMLFormElement} */ (
    h(
      "form",
      {},
      h("h2", { id: "dialog-title" }, title),
      h("p", {}, subject),
      h("p.note", {}, effect),
      ...fields,
      error,
      h("div.actions", {}, sendButton, cancelButton),
    )
  );
  const dialog = /** @type {HTMLDialogElement} */ (h("dialog", { "aria-labelledby": "dialog-title" }, form));

  /** What is on its way cannot be cancelled, only undone. @param {boolean} busy */
  function setBusy(busy) {
    form.ariaBusy = String(busy);
    sendButton.textContent = busy ? "Sending…" : submit;
    cancelButton.toggleAttribute("disabled", busy);
  }

  form.onsubmit = async (event) => {
    event.preventDefault();
    if (form.ariaBusy === "true") return;
    setBusy(true);
    try {
      const change = await send(request(Object.fromEntries(new FormData(form))));
      dialog.close();
      report(change, undo(change));
    } catch (failure) {
      error.textContent = failureWords(failure);
      setBusy(false);
      // Escape closes a dialog whatever its buttons allow.
      if (!dialog.open) open();
    }
  };

  function open() {
    document.body.append(dialog);
    dialog.showModal();
  }

  dialog.onclose = () => dialog.open || dialog.remove();
  open();
}

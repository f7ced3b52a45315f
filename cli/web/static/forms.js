// A form in a dialog. A refusal shows in the form, and the board keeps what it had.

import { byId } from "./dom.js";
import { commits } from "./taps.js";

export function showForm(id, submit) {
  const dialog = byId(id);
  const [form, fault] = [dialog.querySelector("form"), dialog.querySelector(".fault")];
  let isSending = false;
  fault.textContent = "";
  form.onsubmit = async (event) => {
    event.preventDefault();
    commits();
    if (isSending) return;
    isSending = true;
    try {
      await submit(form.elements);
      dialog.close();
    } catch (error) {
      fault.textContent = error.message;
      fault.scrollIntoView({ block: "center" });
    } finally {
      isSending = false;
    }
  };
  dialog.showModal();
  return form;
}

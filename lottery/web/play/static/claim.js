import * as api from "./api.js";
import { $ } from "./dom.js";
import { refusal } from "./words.js";

/** Asks where to deliver an award. It gives the claimed award, or nothing if the player leaves. */
export function claimWithDetails(award) {
  const dialog = $("#claim");
  const form = $("#claim-form");
  const send = $("#claim-send");

  $("#claim-prize").textContent = award.name;
  $("#claim-error").textContent = "";
  $("#claim-cancel").onclick = () => dialog.close();
  dialog.showModal();

  return new Promise((resolve) => {
    let sending = null;
    form.onsubmit = (event) => {
      event.preventDefault();
      sending ??= submit().finally(() => (sending = null));
    };
    dialog.onclose = () => resolve(sending);

    async function submit() {
      send.ariaDisabled = "true";
      try {
        resolve(await api.claim(award, Object.fromEntries(new FormData(form))));
        dialog.close();
      } catch (problem) {
        $("#claim-error").textContent = refusal(problem.code);
      } finally {
        send.ariaDisabled = null;
      }
    }
  });
}

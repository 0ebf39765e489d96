// Exchanges the pairing code for the token.

import { getElement, showText } from "./dom.js";

export function showPairingForm() {
  showText("status", "This page is not paired with the server.");
  const form = getElement("pairing", HTMLFormElement);
  form.hidden = false;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    try {
      const response = await fetch("/pair", { method: "POST", body: getElement("code", HTMLInputElement).value });
      const text = await response.text();
      if (response.ok) location.replace(`/?${new URLSearchParams({ token: text })}`);
      else showText("notice", text);
    } catch {
      showText("notice", "The server is unreachable.");
    }
  });
}

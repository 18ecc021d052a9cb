// The Settings dialog. Each of its fields is named for a setting, and takes effect at once.

import { changeSetting, setting } from "../settings.js";
import { Dialog } from "./dialog.js";

/** @param {() => void} changed */
export function setUpPreferences(changed) {
  const dialog = new Dialog("settings", () => {
    for (const field of fields) field[propertyOf(field)] = setting(field.name);
  });
  /** @type {any[]} */
  const fields = [...dialog.find(".content").querySelectorAll("[name]")];
  for (const field of fields) {
    field.addEventListener("change", () => {
      changeSetting(field.name, field[propertyOf(field)]);
      changed();
    });
  }
}

/** @param {HTMLInputElement} field */
function propertyOf(field) {
  return field.type === "checkbox" ? "checked" : "value";
}

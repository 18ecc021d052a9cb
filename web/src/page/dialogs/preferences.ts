// The Settings dialog. Each of its fields is named for a setting, and takes effect at once.

import type { Navigation } from "../navigation.js";
import type { SettingName } from "../settings.js";
import { create } from "../../shared/browser.js";
import { phrase } from "../../shared/words.js";
import { dailyDate } from "../addresses.js";
import { showWhetherSaved } from "../curtain.js";
import { exportGames, importGames } from "../library.js";
import { changeSetting, setting } from "../settings.js";
import { languageOptions, say } from "../words/language.js";
import { Dialog } from "./dialog.js";

type Field = HTMLInputElement & { name: SettingName };

/** Well above what a browser's storage holds. */
const LARGEST_FILE_BYTES = 20_000_000;

export function setUpPreferences(navigation: Navigation, changed: () => void) {
  const dialog = new Dialog("settings", () => {
    for (const field of fields) Object.assign(field, { [propertyOf(field)]: setting(field.name) });
  });
  dialog.find("[name=language]").append(...languageOptions());
  const fields = [...dialog.find(".content").querySelectorAll<Field>("[name]")];
  for (const field of fields) {
    field.addEventListener("change", () => {
      changeSetting(field.name, field[propertyOf(field)]);
      changed();
    });
  }

  dialog.find("#export").addEventListener("click", () => {
    const href = URL.createObjectURL(new Blob([exportGames()], { type: "application/json" }));
    create("a", { href, download: `kingcell-${dailyDate()}.json` }).click();
  });
  const picker = dialog.find<HTMLInputElement>("[type=file]");
  dialog.find("#import").addEventListener("click", () => picker.click());
  picker.addEventListener("change", async () => {
    const [file] = picker.files ?? [];
    const text = file?.size < LARGEST_FILE_BYTES ? await file.text().catch(() => "") : "";
    picker.value = ""; // so that the same file can be chosen again
    const imported = importGames(text);
    if (!imported) return dialog.refuse(phrase("import.not_games"));
    navigation.followStore();
    const { count, unread } = imported;
    const notes = [
      say("import.done", { count }),
      unread && say("import.unread", { count: unread }),
    ];
    dialog.tell(showWhetherSaved() ? notes.filter(Boolean).join(" ") : say("import.unsaved"));
  });
}

function propertyOf(field: HTMLInputElement) {
  return field.type === "checkbox" ? "checked" : "value";
}

// The dialog that explains the rules in force, and how to move.

import type { Rules } from "../../client/types.js";
import type { Navigation } from "../navigation.js";
import { allRules } from "../../client/rules.js";
import { create } from "../../shared/browser.js";
import { gameName } from "../names.js";
import { setting } from "../settings.js";
import { say } from "../words/language.js";
import { Dialog } from "./dialog.js";

export function setUpRules(navigation: Navigation) {
  const dialog = new Dialog("rules", () => {
    const rules = allRules(navigation.current?.game.start.rules ?? setting("rules"));
    dialog.find("h3").textContent = gameName(rules);
    dialog.find("ul").replaceChildren(...sentences(rules).map((text) => create("li", {}, text)));
  });
}

function sentences({ column_count: columns, free_cells: count, ...rules }: Required<Rules>) {
  return [
    say("rule.aim"),
    say(count > 0 ? "rule.places" : "rule.no_cells", { columns, count }),
    say(`rule.build.${rules.build}`),
    say(`rule.empty_column.${rules.empty_column}`),
    say(`rule.run_limit.${rules.run_limit}`),
    say(`rule.take_back.${rules.take_back}`),
  ];
}

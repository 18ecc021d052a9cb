// Draws a win's report: its figures, its lessons and its chart.

import type { Words } from "../../shared/words.js";
import type { Costly, Report } from "../coach/report.js";
import { create } from "../../shared/browser.js";
import { phrase } from "../../shared/words.js";
import { onPress, write } from "./parts.js";

type Open = (move: Costly) => void;

export function drawReport(report: Report, words: Words, open: Open) {
  const details = report.details.map((text) => write(create("p"), words, text));
  return [...details, ...lessons(report, words, open), ...chart(report, words, open)];
}

function lessons(report: Report, words: Words, open: Open) {
  const buttons = report.lessons.map(({ text, cost, shown }) => {
    const parts = [write(create("span"), words, text), " ", write(create("b"), words, cost)];
    return onPress(create("button", {}, ...parts), () => open(shown));
  });
  const attributes = { role: "group", "aria-label": words.text(phrase("label.mistakes")) };
  return buttons.length > 0 ? [create("div.lessons", attributes, ...buttons)] : [];
}

/** Its bars are too thin for a finger, so it is one button that opens the nearest. */
function chart({ costly, help, chart: title }: Report, words: Words, open: Open) {
  if (costly.length === 0) return [];
  const most = costly.reduce((highest, { cost }) => Math.max(highest, cost), 0);
  const plot = create("span.plot");
  const y = create("span.y", { "data-from": 0, "data-to": most });
  const x = create("span.x", { "data-from": 1, "data-to": help.length });
  const button = create("button.chart", { dir: "ltr", "aria-labelledby": "caption" }, y, plot, x);
  const caption = write(create("figcaption", { id: "caption" }), words, title);
  const legend = write(
    create("p.legend"),
    words,
    help.some(Boolean) ? phrase("report.legend") : "",
  );
  plot.style.setProperty("--moves", String(help.length));
  const mark = (kind: string, number: number): HTMLElement => {
    const element = plot.appendChild(create(`i.${kind}`));
    element.style.setProperty("--number", String(number));
    return element;
  };
  help.forEach((kind, turn) => kind && mark("helped", turn + 1));
  const bars = costly.map(({ number, cost, proved, by }) => {
    const bar = mark(by === "player" ? "bar" : "bar.faint", number);
    bar.style.height = `${(100 * cost) / most}%`;
    const key = proved ? "report.mistake" : "report.mistake_unproved";
    bar.title = words.text(phrase(key, { number, count: cost }));
    return bar;
  });
  onPress(button, ({ clientX, clientY, detail }) => {
    const { width, height } = plot.getBoundingClientRect(); // a page may have turned the board
    const distances = bars.map((bar) => {
      const { left, right, top, bottom } = bar.getBoundingClientRect();
      return Math.abs(width > height ? (left + right) / 2 - clientX : (top + bottom) / 2 - clientY);
    });
    open(costly[detail ? distances.indexOf(Math.min(...distances)) : 0]); // a key has no place
  });
  return [create("figure", {}, caption, button, legend)];
}

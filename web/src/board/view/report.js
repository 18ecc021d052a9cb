// Draws a win's report: its figures, its lessons and its chart. It is fetched when a game is won.

/** @import {Report} from "../coach/report.js" */
/** @import {Words} from "../../shared/words.js" */
import { create, find } from "../../shared/browser.js";
import { phrase } from "../../shared/words.js";
import { onPress, write } from "./panel.js";

/** @type {(report: Report, words: Words) => HTMLElement[]} */
export function drawReport(report, words) {
  const details = report.details.map((text) => write(create("<p></p>"), words, text));
  return [...details, ...lessons(report, words), ...chart(report, words)];
}

/** @type {(report: Report, words: Words) => HTMLElement[]} */
function lessons(report, words) {
  const list = create('<div class="lessons" role="group"></div>');
  list.setAttribute("aria-label", words.text(phrase("label.mistakes")));
  for (const { text, cost, shown } of report.lessons) {
    const button = list.appendChild(create("<button><span></span> <b></b></button>"));
    write(find(button, "span"), words, text);
    write(find(button, "b"), words, cost);
    onPress(button, () => report.open(shown));
  }
  return report.lessons.length > 0 ? [list] : [];
}

/**
 * The bars are too thin for a finger, so the chart is one button that opens the nearest of them.
 *
 * @type {(report: Report, words: Words) => HTMLElement[]}
 */
function chart(report, words) {
  const { costly, help } = report;
  if (costly.length === 0) return [];
  const most = costly.reduce((highest, { cost }) => Math.max(highest, cost), 0);
  const figure = create(`<figure>
    <figcaption id="caption"></figcaption>
    <button class="chart" dir="ltr" aria-labelledby="caption">
      <span class="y" data-from="0" data-to="${most}"></span><span class="plot"></span>
      <span class="x" data-from="1" data-to="${help.length}"></span>
    </button>
    <p class="legend"></p>
  </figure>`);
  write(find(figure, "#caption"), words, report.chart);
  if (help.some(Boolean)) write(find(figure, ".legend"), words, phrase("report.legend"));
  const plot = find(figure, ".plot");
  plot.style.setProperty("--moves", String(help.length));
  /** @type {(kind: string, number: number) => HTMLElement} */
  const mark = (kind, number) => {
    const element = plot.appendChild(create(`<i class="${kind}"></i>`));
    element.style.setProperty("--number", String(number));
    return element;
  };
  help.forEach((kind, turn) => kind && mark("helped", turn + 1));
  for (const { number, cost, proved, by } of costly) {
    const bar = mark(by === "player" ? "bar" : "bar faint", number);
    bar.style.height = `${(100 * cost) / most}%`;
    const key = proved ? "report.mistake" : "report.mistake_unproved";
    bar.title = words.text(phrase(key, { number, count: cost }));
  }
  onPress(find(figure, ".chart"), ({ clientX, detail }) => {
    const { left, width } = plot.getBoundingClientRect();
    const aim = detail ? 0.5 + (help.length * (clientX - left)) / width : 0; // a key has no place
    const [nearest] = costly.toSorted(
      (a, b) => Math.abs(a.number - aim) - Math.abs(b.number - aim),
    );
    report.open(nearest);
  });
  return [figure];
}

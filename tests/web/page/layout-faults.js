// What is wrong with the page's layout, as a list. `least` is the smallest size for a control.
(least) => {
  const faults = [];
  const name = (element) => element.dataset.card ?? element.outerHTML.slice(0, 60);
  const shown = (parent, selector) =>
    [...parent.querySelectorAll(selector)].filter((element) => element.checkVisibility());
  const { scrollWidth, scrollHeight } = document.documentElement;
  if (scrollWidth > innerWidth || scrollHeight > innerHeight) faults.push("the page scrolls");

  const dialog = document.querySelector("dialog[open]");
  const board = document.querySelector("kingcell-board").shadowRoot;
  const inView = dialog
    ? [dialog, ...shown(dialog, "footer button")]
    : [...shown(document, "header :is(button, a)"), ...shown(board, "button")];
  for (const element of inView) {
    const { top, left, right, height } = element.getBoundingClientRect();
    // The last card of a long column may lose its foot, so that the others can be read.
    const bottom = top + (element.dataset.card ? height / 2 : height);
    const outside = top < -1 || left < -1 || bottom > innerHeight + 1 || right > innerWidth + 1;
    if (outside) faults.push(`cut off: ${name(element)}`);
  }

  const scope = dialog ?? document.querySelector("header");
  for (const element of shown(scope, "button, .content")) {
    if (element.scrollWidth > element.clientWidth + 1) faults.push(`too narrow: ${name(element)}`);
  }
  const controls = "button, a, select, summary, .check, input:not([type=checkbox])";
  for (const element of shown(scope, controls)) {
    const { width, height } = element.getBoundingClientRect();
    if (Math.min(width, height) < least - 0.5) faults.push(`too small: ${name(element)}`);
  }
  return faults;
};

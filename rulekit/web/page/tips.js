// Shows a thing's text beside it, while the pointer or the keyboard is on it.

import { byId, fill } from "./dom.js";

const GAP = 10;
let subject = null;

/** `draw` gives the tip's contents when they are wanted. */
export function withTip(element, draw) {
  element.tip = draw;
  return element;
}

export function hideTip() {
  subject?.removeAttribute("aria-describedby");
  subject = null;
  byId("tip").hidden = true;
}

function showTip(target) {
  while (target && !target.tip) target = target.parentElement;
  if (target === subject) return;
  hideTip();
  if (!target) return;
  const tip = byId("tip");
  subject = target;
  target.setAttribute("aria-describedby", "tip");
  fill(tip, target.tip());
  tip.hidden = false;
  const near = target.getBoundingClientRect();
  const { width, height } = tip.getBoundingClientRect();
  const left = Math.min(near.left + (near.width - width) / 2, innerWidth - width - GAP);
  const above = near.top - height - GAP;
  tip.style.left = `${Math.max(GAP, left)}px`;
  tip.style.top = `${above > 0 ? above : near.bottom + GAP}px`;
}

export function watchForTips() {
  document.addEventListener("pointerover", (event) => showTip(event.target));
  document.addEventListener("focusin", ({ target }) => {
    if (target.matches(":focus-visible")) showTip(target);
  });
  document.addEventListener(
    "click",
    ({ target }) => target.closest(".next, .chosen") && hideTip(),
    true,
  );
  document.addEventListener("scroll", hideTip, true);
}

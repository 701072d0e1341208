// Picks one placement out of many. Pointing at a cell shows one that lies there, `r` turns it, and
// a click takes it. On a touch screen the first tap points.

import { h } from "./dom.js";

let offers = []; // each placement that may be chosen next
let refused = [];
let pointed = null; // the name of a cell
let turn = null; // the form that was last turned to

/** `form` is the same for placements that lie the same way. `grip` is the cell that it is held by. */
function offer({ key, cells }, places) {
  const points = cells.map((name) => [places[name]?.x, places[name]?.y]);
  const [x, y] = [0, 1].map((axis) => points.reduce((sum, at) => sum + at[axis], 0) / cells.length);
  const offsets = points.map(([a, b]) => [b - y, a - x].map((part) => Math.round(50 * part + 0.01)));
  const order = (one, other) => Math.hypot(...one) - Math.hypot(...other) || one[0] - other[0] || one[1] - other[1];
  const sorted = offsets.toSorted(order);
  return { key, cells, x, y, places, form: sorted.join(" "), grip: cells[offsets.indexOf(sorted[0])] };
}

const through = (name) => offers.filter((one) => one.cells.includes(name));

function shown() {
  const all = through(pointed);
  const turned = all.filter((one) => one.form === (turn ?? offers[0].form));
  const gap = ({ x, y, grip, places }) =>
    grip === pointed ? -1 : Math.hypot(x - places[pointed].x, y - places[pointed].y);
  return (turned.length ? turned : all).toSorted((one, other) => gap(one) - gap(other))[0];
}

function preview() {
  const cells = shown()?.cells ?? [];
  for (const element of document.querySelectorAll("[data-cell]")) {
    element.classList.toggle("preview", cells.includes(element.dataset.cell));
  }
}

function point(element) {
  const name = element.closest?.("[data-cell]")?.dataset.cell;
  if (!name || !offers.length) return;
  pointed = name;
  preview();
}

function turnIt() {
  pointed = through(pointed).length ? pointed : offers[0].grip;
  const forms = [...new Set(through(pointed).map((one) => one.form))].sort();
  turn = forms[(forms.indexOf(shown().form) + 1) % forms.length];
  preview();
}

/** Takes in what may be chosen next. Call it before the tray is drawn. */
export function offerPlacements(chooser, scene) {
  const places = scene.view.board?.cells;
  const keys = chooser.chosen.map((part) => part.key);
  offers = chooser.next.filter((part) => part.cells).map((part) => offer(part, places));
  refused = chooser.refused
    .filter((option) => offers.length && keys.every((key) => option.parts.some((part) => part.key === key)))
    .flatMap((option) => option.parts.filter((part) => part.cells));
  if (!offers.length) pointed = null;
}

/** Marks the cells that a placement may cover, and those of one that is chosen or hinted at. */
export function paintPlacements(chooser, hint) {
  const marks = { next: offers, chosen: chooser.chosen, hinted: hint?.parts ?? [] };
  for (const [mark, parts] of Object.entries(marks)) {
    const names = new Set(parts.flatMap((part) => part.cells ?? []));
    for (const element of document.querySelectorAll("[data-cell]")) {
      if (names.has(element.dataset.cell)) element.classList.add(mark);
    }
  }
  preview();
}

/**
 * What a click on an element offers besides its own keys: the placement that is shown there.
 * Null if the click only points.
 */
export function placementKeys(element) {
  const name = element.dataset.cell;
  if (!through(name).length) return refused.filter((one) => one.cells.includes(name)).map((one) => one.key);
  if (name === pointed) return [shown().key];
  point(element);
  return null;
}

/** What to say of a click on a cell of a placement, when something else comes first. */
export function tooSoon(chooser, { dataset: { cell } }) {
  const waits = ({ left }) => left.slice(1).some((part) => part.cells?.includes(cell));
  const isChosen = chooser.chosen.some((part) => part.key === `cell:${cell}` || part.cells?.includes(cell));
  const first = !isChosen && chooser.open.find(waits)?.left[0];
  return first && `Choose the ${first.noun} first`;
}

export const turnButton = () =>
  new Set(offers.map((one) => one.form)).size > 1 &&
  h("button.quiet", { onclick: turnIt, "aria-keyshortcuts": "r", "data-focus": "turn" }, "Turn (R)");

export function watchForPointing() {
  document.addEventListener("pointermove", (event) => event.pointerType !== "touch" && point(event.target));
  document.addEventListener("focusin", ({ target }) => target.matches(":focus-visible") && point(target));
  document.addEventListener("contextmenu", (event) => {
    if (!offers.length || !event.target.closest("[data-cell]")) return;
    event.preventDefault();
    turnIt();
  });
}

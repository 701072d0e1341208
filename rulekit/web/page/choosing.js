// Builds a move out of clicks. It knows only the options that the server lists.
//
// Each part of an option has a key, such as `cell:c3`. A click offers one or more keys (a cell is
// also its column). Parts of different sorts may be chosen in any order, and like ones in theirs.

import { Selector, among } from "./selecting.js";

/** The parts of an option that may be chosen next: the first of each sort. */
const nextOf = (parts) =>
  parts.filter((part, index) => parts.findIndex((one) => one.sort === part.sort) === index);

/** Those of the options that fit the clicks, each with the parts that are `left` to choose. */
function narrow(options, clicks) {
  return options.flatMap((option) => {
    let left = option.parts;
    const taken = [];
    for (const keys of clicks) {
      const part = nextOf(left).find((one) => keys.includes(one.key));
      if (!part) return [];
      taken.push(part);
      left = left.filter((one) => one !== part);
    }
    return [{ ...option, left, taken }];
  });
}

const distinct = (items, key) => [...new Map(items.map((item) => [key(item), item])).values()];

export class Chooser {
  constructor(options) {
    this.legal = options?.legal ?? [];
    this.refused = options?.refused ?? [];
    this.clicks = [];
    this.selector = null;
    const begun = this.legal.find((option) => option.selection?.is_begun);
    if (begun) this.begin(begun);
    const named = [...this.legal, ...this.refused].filter((one) => one.parts.length || one.selection);
    this.hasManyVerbs = new Set(named.map((option) => option.verb)).size > 1;
  }

  get open() {
    return narrow(this.legal, this.clicks);
  }

  /** The parts to point out as the next to choose. */
  get next() {
    if (this.selector) return this.selector.items;
    return distinct(
      this.open.flatMap((option) => option.left.slice(0, 1)),
      (part) => part.key,
    );
  }

  get chosen() {
    return this.clicks.length ? this.open[0].taken : [];
  }

  /** Options that need nothing more. With no clicks, those that name nothing. */
  get ready() {
    return this.open.filter((option) => !option.left.length);
  }

  get blocked() {
    const whole = narrow(this.refused, this.clicks).filter((option) => !option.left.length);
    return distinct(whole, (option) => option.text);
  }

  /** Goes on to the several things that an option ends with. */
  begin(option) {
    this.selector = new Selector(option);
  }

  /** Gives `{move}` to make, `{reason}` for a refusal, or neither if more is to be chosen. */
  click(keys, element) {
    const extended = [...this.clicks, keys];
    if (!this.selector) {
      if (narrow(this.legal, extended).length) return this.#take(extended);
      const holds = (option) => option.selection?.items.some((item) => keys.includes(item.key));
      const [only, other] = this.ready.filter(holds);
      if (only && !other) this.begin(only);
    }
    if (this.selector) {
      const item = this.selector.itemFor(keys);
      return { reason: item && this.selector.toggle(item, among(element)) };
    }
    const again = this.clicks.findIndex((earlier) => earlier[0] === keys[0]);
    if (again >= 0) {
      this.clicks = this.clicks.slice(0, again);
      return {};
    }
    const reason = this.#reason(extended);
    if (reason) return { reason };
    if (narrow(this.legal, [keys]).length) return this.#take([keys]);
    return { reason: this.#reason([keys]) };
  }

  #take(clicks) {
    this.clicks = clicks;
    const [only, other] = this.open;
    // Where one click, or the same clicks, could mean several things, a button says which.
    const isUnclear = clicks.length === 1 || this.blocked.some((one) => one.verb !== only.verb);
    const isWhole = !other && !only.left.length;
    if (isWhole && only.selection) {
      this.begin(only);
      return {};
    }
    return isWhole && !(this.hasManyVerbs && isUnclear) ? { move: only.text } : {};
  }

  #reason(clicks) {
    const refused = narrow(this.refused, clicks);
    // Of two forms of one move, the one that is under way has the reason that was meant.
    const sorts = new Set(this.open.flatMap((option) => option.left.map((part) => part.sort)));
    const meant = refused.filter((option) => sorts.has(option.taken.at(-1).sort));
    const counts = new Map();
    for (const { reason } of meant.length ? meant : refused) {
      counts.set(reason, (counts.get(reason) ?? 0) + 1);
    }
    return [...counts].sort((one, other) => other[1] - one[1])[0]?.[0];
  }
}

/** The attributes that make an element something to click. */
export const offering = (...keys) => ({ "data-keys": JSON.stringify(keys), "data-focus": keys[0] });

export const keysOf = (element) => JSON.parse(element.dataset.keys);

/** Marks what can be chosen next, what has been, and what a hint suggests. */
export function paint(chooser, hint) {
  const marks = { next: chooser.next, chosen: chooser.chosen, hinted: hint?.parts ?? [] };
  const elements = [...document.querySelectorAll("[data-keys]")];
  for (const [name, parts] of Object.entries(marks)) {
    const wanted = new Set(parts.map((part) => part.key));
    for (const element of elements) {
      const [own, ...others] = keysOf(element);
      element.classList.toggle(name, wanted.has(own));
      element.classList.toggle(
        `in-${name}`,
        others.some((key) => wanted.has(key)),
      );
      if (name === "chosen") element.setAttribute("aria-pressed", wanted.has(own));
    }
  }
  for (const element of elements) {
    const mark = chooser.selector?.mark(keysOf(element), element);
    if (!mark) delete element.dataset.picked;
    else {
      element.dataset.picked = mark;
      element.classList.add("chosen");
      element.setAttribute("aria-pressed", true);
    }
  }
}

// Gathers several things into one move. Nothing is sent until the person says that they are done.

export class Selector {
  /** `option` is the move that begins it, and carries the `selection`. */
  constructor(option) {
    this.option = option;
    Object.assign(this, option.selection);
    this.picks = []; // each an item, and which of the elements with its key was clicked
  }

  itemFor(keys) {
    return this.items.find((item) => keys.includes(item.key));
  }

  picksOf(key) {
    return this.picks.filter((pick) => pick.item.key === key);
  }

  get isWhole() {
    return this.least <= this.picks.length && this.picks.length <= this.most;
  }

  get text() {
    const names = this.picks.map((pick) => pick.item.text).join(", ");
    return `${this.option.text.replace(/ \.\.\.$/, "")} ${names || "nothing"}`;
  }

  /** Like things may lie apart, or as one pile that gives one more with each click. */
  toggle(item, { nth, of }) {
    const same = this.picksOf(item.key);
    const isPile = of < item.count;
    const isFull = this.picks.length >= this.most;
    const isSpent = same.length >= item.count || (isFull && same.length > 0);
    const undone = isPile ? (isSpent ? same : []) : same.filter((pick) => pick.nth === nth);
    if (undone.length) this.picks = this.picks.filter((pick) => !undone.includes(pick));
    else if (isFull) return `You can choose only ${this.most}. Click one again to put it back`;
    else if (same.length >= item.count) return "There is no other like that to choose";
    else this.picks = [...this.picks, { item, nth }];
  }

  /** What to write on an element that is picked: its places in the order, or how many. */
  mark(keys, element) {
    const item = this.itemFor(keys);
    const same = item ? this.picksOf(item.key) : [];
    if (!same.length) return null;
    const { nth, of } = among(element);
    const own = same.filter((pick) => of < item.count || pick.nth === nth);
    if (!own.length) return null;
    if (this.in_order) return own.map((pick) => this.picks.indexOf(pick) + 1).join(" ");
    return of < item.count ? `×${own.length}` : "✓";
  }
}

/** Which of the elements with its key this is, among those that lie on the felt or in the tray. */
export function among(element) {
  const where = element.closest("#tray") ? "#tray" : ":is(#spread, #hand)";
  const like = [...document.querySelectorAll(`${where} [data-keys]`)].filter(
    (other) => other.dataset.keys === element.dataset.keys,
  );
  return { nth: like.indexOf(element), of: like.length };
}

// Draws zones: rows of pieces, piles that open, and pictures.

import { offering } from "./choosing.js";
import { capital, h, svgAddress, words } from "./dom.js";
import { card, pieceName, pieceTip, stone } from "./pieces.js";
import { withTip } from "./tips.js";

const MOST_SINGLY = 5; // more pieces than this are drawn once for each kind, with a count
const MOST_KINDS = 12; // more kinds than this lie in a pile until it is opened

/** The names of the piles that this person has opened. */
const opened = new Set();

function grouped(pieces, offered) {
  const groups = new Map();
  for (const piece of pieces) {
    const key = JSON.stringify(piece.hidden && !offered.has(piece.key) ? "hidden" : piece);
    groups.set(key, [piece, (groups.get(key)?.[1] ?? 0) + 1]);
  }
  return [...groups.values()];
}

function loose({ rules, hasCards }, piece, owner, count = 1) {
  const name = pieceName(rules, piece);
  const element = h(
    "button.piece",
    {
      ...(piece.key && offering(piece.key)),
      class: [count > 1 && "several"],
      "aria-label": count > 1 ? `${name}, ${count} of them` : name,
    },
    (hasCards ? card : stone)(rules, piece, owner),
    count > 1 && h("span.count", null, count),
    !hasCards && !piece.hidden && h("span.caption", null, rules.entries[piece.kind].title),
  );
  return withTip(element, () => pieceTip(rules, piece));
}

export function heap(table, pieces, owner, inOrder = false) {
  const isSingly = inOrder || pieces.length <= MOST_SINGLY;
  const groups = isSingly ? pieces.map((piece) => [piece, 1]) : grouped(pieces, table.offered);
  return h(
    "div.heap",
    { class: [groups.length > MOST_SINGLY && "crowded"] },
    groups.map(([piece, count]) => loose(table, piece, owner, count)),
  );
}

function picture(title, { file, svg }) {
  const address = svgAddress(svg);
  return h(
    "figure.picture",
    null,
    h("img", { src: address, alt: title }),
    h("a", { href: address, download: file, "data-focus": file }, `Download ${file}`),
  );
}

/** What lies on top, which opens to show the rest. */
function pile(table, zone, isOrdered) {
  const { rules, hasCards } = table;
  const top = zone.pieces.slice(isOrdered ? -1 : -3);
  const details = h(
    "details.pile",
    { open: opened.has(zone.place) },
    h(
      "summary",
      {
        "aria-label": `All of ${zone.place}`,
        "data-focus": zone.place,
        class: [isOrdered && "several"],
      },
      top.map((piece) => (hasCards ? card : stone)(rules, piece, zone.owner)),
    ),
    heap(table, zone.pieces, zone.owner, isOrdered && zone.pieces.some((piece) => !piece.hidden)),
  );
  details.addEventListener("toggle", () => opened[details.open ? "add" : "delete"](zone.place));
  return details;
}

function contents(table, zone, look) {
  const { pieces, owner, passed } = zone;
  if (passed?.length) return h("div.passed", { title: "Just here" }, heap(table, passed, owner));
  if (!pieces.length) return h("div.heap", null, h("span.slot"));
  const isOffered = pieces.some((piece) => table.offered.has(piece.key));
  const isPile = look.ordered
    ? pieces.length > 1
    : grouped(pieces, table.offered).length > MOST_KINDS;
  if (!isOffered && (isPile || look.folded)) return pile(table, zone, look.ordered);
  return heap(table, pieces, owner, look.ordered);
}

export function zoneBox(table, zone, look = table.rules.zones[zone.name]) {
  if (!look) return null;
  const title = capital(words(zone.name));
  const name = h(
    "h3",
    null,
    title,
    zone.pieces.length > 0 && h("span.total", null, zone.pieces.length),
  );
  if (look.text) withTip(name, () => [h("h3", null, title), h("p", null, look.text)]);
  const isOffered = zone.pieces.some((piece) => table.offered.has(piece.key));
  return h(
    "section.zone",
    {
      "aria-label": words(zone.place),
      class: [zone.picture && "drawn", !zone.pieces.length && !zone.passed?.length && "empty"],
    },
    !zone.picture && name,
    zone.picture && picture(words(zone.place), zone.picture),
    (!zone.picture || isOffered) && contents(table, zone, look),
  );
}

/** What a pool holds that this seat cannot place. */
export function poolBox(table, { name, owner, unseen }) {
  const text = "Somewhere among the hidden pieces, though you do not know which is where.";
  const zone = {
    name: `unseen ${name}`,
    place: `unseen ${name} ${owner ?? ""}`,
    owner,
    pieces: unseen,
  };
  return unseen.length > 0 && zoneBox(table, zone, { text, folded: true });
}

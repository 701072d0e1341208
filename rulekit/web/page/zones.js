// Draws zones as they lie: fanned, in a row, before the players, or in a stack that opens.

import { offering } from "./choosing.js";
import { capital, h, svgAddress, words } from "./dom.js";
import { card, pieceTip, stone } from "./pieces.js";
import { withTip } from "./tips.js";

const MOST_SINGLY = 5; // more pieces than this are drawn once for each kind, with a count

/** The names of the stacks that this person has opened. */
const opened = new Set();

function grouped(pieces, offered) {
  const groups = new Map();
  for (const piece of pieces) {
    const key = JSON.stringify(piece.hidden && !offered.has(piece.key) ? piece.name : piece);
    groups.set(key, [piece, (groups.get(key)?.[1] ?? 0) + 1]);
  }
  return [...groups.values()];
}

function loose({ rules, hasCards, back, zoneKeys = [] }, piece, owner, count = 1) {
  const element = h(
    "button.piece",
    {
      ...(piece.key && offering(piece.key, ...zoneKeys)),
      class: [count > 1 && "several"],
      "aria-label": count > 1 ? `${piece.name}, ${count} of them` : piece.name,
    },
    (hasCards ? card : stone)(rules, piece, owner, back),
    count > 1 && h("span.count", null, count),
    !hasCards && !piece.hidden && h("span.caption", null, rules.entries[piece.kind].title),
  );
  return withTip(element, () => pieceTip(rules, piece));
}

/** In their order, with each run of backs that tell nothing and cannot be chosen as one pile. */
function runs(pieces, offered) {
  const isBlank = (piece) => piece?.hidden && !piece.known && !offered.has(piece.key);
  const groups = [];
  for (const piece of pieces) {
    if (isBlank(piece) && isBlank(groups.at(-1)?.[0])) groups.at(-1)[1] += 1;
    else groups.push([piece, 1]);
  }
  return groups;
}

export function heap(table, pieces, owner, inOrder = false) {
  const isFew = pieces.length <= MOST_SINGLY;
  const groups = isFew ? pieces.map((piece) => [piece, 1]) : (inOrder ? runs : grouped)(pieces, table.offered);
  return h(
    "div.heap",
    { class: [groups.length > MOST_SINGLY && "crowded"] },
    groups.map(([piece, count]) => loose(table, piece, owner, count)),
  );
}

/** One pile for each kind, however few there are. */
const piles = (table, pieces, owner) =>
  h(
    "div.heap",
    null,
    grouped(pieces, table.offered).map(([piece, count]) => loose(table, piece, owner, count)),
  );

const fan = (table, pieces, owner) =>
  h(
    "div.fan",
    { "--count": pieces.length },
    pieces.map((piece) => loose(table, piece, owner)),
  );

/** A place for each seat, from the viewer's on. In an ordered zone, the first piece has led. */
function beforePlayers(table, pieces, owner, isOrdered) {
  const { players } = table.rules;
  const first = table.page.seat ?? 0;
  const seats = players.map((_, at) => (first + at) % players.length);
  const places = [...seats, null].map((seat) => {
    const own = pieces.filter((piece) => piece.by === seat);
    if (seat == null && !own.length) return null;
    const hasLed = isOrdered && own.length > 0 && own[0] === pieces[0];
    return h(
      "div.place",
      { role: "group", "aria-label": seat == null ? "Nobody's" : `Played by ${players[seat].name}` },
      own.length ? heap(table, own, owner ?? seat, true) : h("span.slot"),
      h("small", { class: [hasLed && "led"] }, players[seat]?.name, hasLed && " led"),
    );
  });
  return h("div.places", null, places);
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

/** The attributes of something that stays open or shut, as this person left it. */
const opening = (place) => ({
  open: opened.has(place),
  ontoggle: ({ target }) => opened[target.open ? "add" : "delete"](place),
});

/** Marks the last piece of a pile that is spread out. */
function withTop(spread) {
  spread.lastElementChild.append(h("small.top-mark", null, "top"));
  return spread;
}

/** What lies on top, which opens to show the rest. */
function stack(table, zone, isOrdered) {
  const { rules, hasCards } = table;
  const top = zone.pieces.slice(isOrdered || hasCards ? -1 : -3);
  const showsOrder = isOrdered && zone.pieces.some((piece) => !piece.hidden || piece.known);
  const spread = heap(table, zone.pieces, zone.owner, showsOrder);
  return h(
    "details.pile",
    opening(zone.place),
    h(
      "summary",
      { "aria-label": `All of ${zone.place}`, "data-focus": zone.place, class: ["several"] },
      top.map((piece) => (hasCards ? card : stone)(rules, piece, zone.owner, table.back)),
    ),
    showsOrder ? withTop(spread) : spread,
  );
}

function contents(table, zone, isOrdered, isOffered) {
  const { owner, lies } = zone;
  const pieces = zone.passed ?? zone.pieces;
  if (lies === "before players") return beforePlayers(table, pieces, owner, isOrdered);
  if (!pieces.length) return h("div.heap", null, h("span.slot"));
  if (lies === "fanned" && table.hasCards) return fan(table, pieces, owner);
  if (lies === "in a column" && table.hasCards) {
    return h("div.cascade", null, pieces.map((piece) => loose(table, piece, owner)));
  }
  if (lies === "by kind") return piles(table, pieces, owner);
  if (lies === "stacked" && pieces.length > 1 && !isOffered) return stack(table, zone, isOrdered);
  const spread = heap(table, pieces, owner, isOrdered);
  return lies === "stacked" && isOrdered && pieces.length > 1 ? withTop(spread) : spread;
}

export function zoneBox(whole, zone) {
  const look = whole.rules.zones[zone.name];
  if (!look) return null;
  const hasCards = whole.hasCards || whole.rules.card_zones.includes(zone.name);
  const table = { ...whole, hasCards, back: whole.rules.backs[zone.name] };
  const title = capital(zone.title);
  const count = zone.passed ? "just now" : zone.pieces.length;
  // A numbered zone is chosen by a click anywhere on it, and a count would blur its number.
  table.zoneKeys = table.offered.has(zone.key) ? [zone.key] : [];
  const total = zone.key && !zone.passed ? zone.lies === "stacked" && `(${count})` : count;
  const name = h("h3", null, title, Boolean(count && total) && h("span.total", null, total));
  if (look.text) withTip(name, () => [h("h3", null, title), h("p", null, look.text)]);
  const isOffered = zone.pieces.some((piece) => table.offered.has(piece.key));
  return h(
    "section.zone",
    {
      "aria-label": words(zone.place),
      "data-focus": zone.place,
      class: [zone.picture && "drawn", zone.passed && "passed", !count && "empty"],
    },
    table.zoneKeys.length > 0 &&
      h("button.whole-zone", { ...offering(zone.key), "aria-label": `Choose ${words(zone.place)}` }),
    !zone.picture && name,
    zone.picture && picture(words(zone.place), zone.picture),
    (!zone.picture || isOffered) && contents(table, zone, look.ordered, isOffered),
  );
}

/** What a pool holds that this seat cannot place. It is a list, as a stack would seem to have a top. */
export function poolBox(table, { title, place, owner, unseen }) {
  const text = "Somewhere among the hidden pieces, though you do not know which is where.";
  const name = h("h3", null, title, h("span.total", null, unseen.length));
  const summary = withTip(h("summary", { "data-focus": place }, name), () => h("p", null, text));
  const attributes = { ...opening(place), "aria-label": words(place) };
  return unseen.length > 0 && h("details.zone.pool", attributes, summary, heap(table, unseen, owner));
}

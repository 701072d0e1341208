// Draws pieces: stones in a game with a board or a track, and otherwise cards.
// Each seat's stones have a rim of their own, so that nobody needs to tell colours apart.

import { tones } from "./colors.js";
import { capital, h, svgAddress, words } from "./dom.js";
import { corner, cornersOf, cornerWords, faceOf, lineOf, pictureOf } from "./faces.js";

const context = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
const drawable = new Map();
const EM = 100;

context.font = `${EM}px ${getComputedStyle(document.documentElement).getPropertyValue("--glyphs")}`;

function pixels(text) {
  context.clearRect(0, 0, EM, EM);
  context.fillText(text, 0, 0.8 * EM);
  return context.canvas.toDataURL();
}

/** Whether some font has the glyph: if none does, it is drawn as a non-character is. */
function canDraw(glyph) {
  if (!drawable.has(glyph)) drawable.set(glyph, pixels(glyph) !== pixels("\uffff"));
  return drawable.get(glyph);
}

/** Fonts differ in where a glyph sits and how large it is, so its ink is centred and sized. */
function glyphOf(glyph) {
  const box = context.measureText(glyph);
  const [above, below] = [box.actualBoundingBoxAscent, box.actualBoundingBoxDescent];
  const ink = Math.max(above + below, box.actualBoundingBoxLeft + box.actualBoundingBoxRight);
  const drop = (above - below - box.fontBoundingBoxAscent + box.fontBoundingBoxDescent) / 2 / EM;
  return h(
    "span.glyph",
    { "--fit": Math.min(1.45, (0.76 * EM) / ink), "--drop": `${drop}em` },
    glyph,
  );
}

function emblem(entry, owner) {
  if (entry.art) return h("img.art", { src: svgAddress(entry.art), alt: "" });
  const glyph = entry.glyph ?? owner?.glyph;
  const { letters } = entry;
  if (!glyph || !canDraw(glyph)) return h("span.letters", null, letters);
  return [
    glyph === "●" && owner ? h("span.dimple") : glyphOf(glyph),
    entry.shares_glyph && h("span.initials", null, letters),
  ];
}

/** The facts of a piece, a cell or a space that are worth the room: those that are not blank. */
export const marksOf = ({ facts = [] }) =>
  facts.filter((fact) => fact.value !== "0" && fact.sort !== "coming");

/** The way that it faces is drawn as an arrow. */
const shortMarks = (piece) =>
  marksOf(piece)
    .filter((fact) => !piece.facing || fact.value !== words(piece.facing))
    .map((fact) => fact.short)
    .join(" ");

export const sample = (kind) => ({ kind, owner: null, level: 1 });

function ownerLook(rules, seat) {
  return seat == null ? {} : { ...tones(rules.players[seat].color), "data-seat": seat };
}

/** A blank stone of this seat's, to put beside its name. */
export function token(rules, seat) {
  const glyph = rules.players[seat].glyph;
  return h("span.stone.token", ownerLook(rules, seat), glyph && glyphOf(glyph));
}

/** What this seat has been shown of a hidden piece is written on its back. */
const back = (shape, rules, { known }, zoneOwner, picture) =>
  h(
    `span.${shape}.back`,
    ownerLook(rules, zoneOwner),
    picture && pictureOf(rules, picture),
    known && h("span.known", null, known.map((fact) => h("span", null, fact))),
  );

export function stone(rules, piece, zoneOwner) {
  if (piece.hidden) return back("stone", rules, piece, zoneOwner);
  const entry = rules.entries[piece.kind];
  const owner = rules.players[piece.owner];
  const marks = shortMarks(piece);
  return h(
    "span.stone",
    owner ? ownerLook(rules, piece.owner) : { ...tones(entry.color), class: ["tile"] },
    emblem(entry, owner),
    piece.level > 1 && h("span.level", null, piece.level),
    marks && h("span.marks", null, marks),
  );
}

/** A card with more to it than a sign, laid out as it is printed. */
function fullCard(rules, piece, face, printed, owner) {
  const entry = rules.entries[piece.kind];
  const others = marksOf(piece).filter((fact) => !face.corners.some((one) => one.name === fact.name));
  // A rank takes the corner that shows in a fan, if that is free.
  const isFree = !printed.some((one) => one.at === "top left");
  const ranks = others.filter((fact) => isFree && fact.in_label && fact.sort !== "flag");
  const states = others.filter((fact) => !ranks.includes(fact));
  const corners = [...ranks.map((fact) => ({ at: "top left", value: fact.short })), ...printed];
  const inRow = (row) => corners.filter((one) => one.at.startsWith(row)).length;
  const glyph = entry.glyph && canDraw(entry.glyph);
  const [shape] = entry.faces[Math.min(piece.level, entry.faces.length) - 1].drawings;
  const picture =
    (shape && shapeOf(rules, shape, piece.kind)) || pictureOf(rules, face.picture) || ((entry.art || glyph) && emblem(entry));
  const title = face.title + (piece.level > 1 ? ` ${piece.level}` : "");
  const letters = Math.max(...title.split(" ").map((word) => word.length));
  const lines = face.lines.filter((line) => line.style !== "flavour");
  const length = lines.reduce((sum, line) => sum + line.label.length + line.text.length + 10, 1);
  const room = (picture ? 65 : 105) - 30 * Boolean(inRow("bottom")) - 12 * Boolean(face.type_line);
  return h(
    "span.card.full",
    { ...tones(entry.color), class: [picture && "pictured", inRow("bottom") && "footed"] },
    h(
      "span.head",
      { "--letters": letters, "--badges": inRow("top") },
      corner(corners, "top left"),
      h("span.title", null, title),
      corner(corners, "top right"),
    ),
    picture && h("span.window", null, picture),
    face.type_line && h("span.type-line", null, face.type_line),
    h(
      "span.says",
      { "--shrink": Math.min(1, Math.sqrt(room / length)) },
      lines.map((line) => lineOf("span", line)),
    ),
    states.length > 0 && h("span.states", null, states.map((fact) => fact.words).join(", ")),
    corner(corners, "bottom left"),
    corner(corners, "bottom right"),
    owner,
  );
}

/** `backPicture` is the zone's, and so tells nothing of a hidden card. */
export function card(rules, piece, zoneOwner, backPicture) {
  if (piece.hidden) return back("card", rules, piece, zoneOwner, backPicture);
  const entry = rules.entries[piece.kind];
  const [face, corners] = [faceOf(rules, piece), cornersOf(rules, piece)];
  const owner = piece.owner != null && piece.owner !== zoneOwner && token(rules, piece.owner);
  if (face.is_full) return fullCard(rules, piece, face, corners, owner);
  const marks = shortMarks(piece);
  const glyph = entry.glyph && canDraw(entry.glyph) ? entry.glyph : "";
  const letters = Math.max(...entry.title.split(" ").map((word) => word.length));
  return h(
    "span.card",
    tones(entry.color),
    h("span.index", null, marks && h("b", null, marks), glyph),
    emblem(entry, rules.players[piece.owner]),
    h("span.title", { "--letters": letters }, entry.title, piece.level > 1 && ` ${piece.level}`),
    owner,
  );
}

export const patternOf = (rules, pattern) =>
  h(
    "span.pattern",
    { role: "img", "aria-label": pattern.map((kind) => rules.entries[kind]?.title).join(", ") },
    pattern.map((kind) => (kind ? stone(rules, sample(kind)) : h("span.slot"))),
  );

/** A shape's cells, with what each must hold. Those of an entry's own shape have its colour. */
export const shapeOf = (rules, { name, cell, width, height, spots, note }, kind) =>
  h(
    "span.shape",
    {
      role: "img",
      "aria-label": [`${name} of ${spots.length} cells`, note].filter(Boolean).join(", "),
      "data-cells": cell,
      "--columns": width,
      "--rows": height,
      ...tones(rules.entries[kind]?.color),
    },
    spots.map((spot) =>
      h("span.spot", { "--x": spot.x, "--y": spot.y, "data-wants": spot.wants }, spot.kind && stone(rules, sample(spot.kind))),
    ),
  );

export const shapeAndNote = (rules, shape, kind) => [
  shapeOf(rules, shape, kind),
  shape.note && h("p.keyword", null, `It ${shape.note}.`),
];

/** What the rules say of an entry at one level. `corners` are a piece's, as they are now. */
export function entryText(rules, kind, level = 1, corners = undefined) {
  const { faces } = rules.entries[kind];
  const face = faces[Math.min(level, faces.length) - 1];
  const { type_line: typeLine, lines, printed, placed } = face.card;
  const fields = face.fields.filter(([name]) => !placed.includes(name));
  const numbers = [...(corners ?? printed).map(cornerWords), ...fields.map((one) => one.join(" "))];
  return [
    typeLine && h("p.type-line", null, typeLine),
    face.patterns.map((pattern) => patternOf(rules, pattern)),
    face.drawings.map((shape) => shapeAndNote(rules, shape, kind)),
    lines.filter(({ style }) => ["text", "flavour"].includes(style)).map((one) => lineOf("p", one)),
    numbers.length > 0 && h("p.keyword", null, capital(numbers.join(" · "))),
    face.keywords.map((word) =>
      h("p.keyword", null, h("b", null, capital(words(word))), " ", rules.keywords[word]),
    ),
  ];
}

export const pieceTip = (rules, piece) => [
  h("h3", null, piece.name ?? rules.entries[piece.kind].title),
  !piece.hidden && pictureOf(rules, faceOf(rules, piece).picture),
  !piece.hidden && entryText(rules, piece.kind, piece.level, piece.corners),
];

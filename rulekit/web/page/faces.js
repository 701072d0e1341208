// Draws the parts of a card's face: its corners, picture, type line and text.

import { h } from "./dom.js";

const SIGNS = { up: "▲", down: "▼", other: "●" };

export function faceOf(rules, { kind, level }) {
  const { faces } = rules.entries[kind];
  return faces[Math.min(level, faces.length) - 1].card;
}

/** A piece on the table brings its corners. An entry has the printed ones. */
export const cornersOf = (rules, piece) => piece.corners ?? faceOf(rules, piece).printed;

export function pictureOf(rules, key) {
  const digest = Object.hasOwn(rules.pictures, key) && rules.pictures[key];
  return digest && h("img.painting", { src: `/api/pictures/${digest}`, alt: "", draggable: "false" });
}

const badge = ({ value, change }) =>
  h(
    "b.figure",
    { class: [change, value.length > 2 && "long"] },
    value,
    change && h("i", null, SIGNS[change]),
  );

/** The badges of one corner, such as `top left`. */
export function corner(corners, at) {
  const here = corners.filter((one) => one.at === at);
  return here.length > 0 && h("span.corner", { class: at.split(" ") }, here.map(badge));
}

export const lineOf = (tag, { style, label, text }) =>
  h(`${tag}.saying`, { class: [`${style}-line`] }, label && h("i", null, `${label}: `), text);

/** Such as `attack 3 (printed 2)`. */
export const cornerWords = ({ label, value, printed, change }) =>
  `${label} ${value}${change ? ` (printed ${printed})` : ""}`.trim();

/** A text that does not fit its card ends in an ellipsis, after its last whole line. */
export function markCutTexts() {
  const texts = [...document.querySelectorAll(".card .says")];
  for (const text of texts) text.style.removeProperty("-webkit-line-clamp");
  const lines = texts.map((text) => {
    const height = parseFloat(getComputedStyle(text).lineHeight);
    const isCut = text.scrollHeight > text.clientHeight + height / 3;
    return isCut && Math.max(1, Math.floor(text.clientHeight / height + 0.2));
  });
  texts.forEach((text, at) => lines[at] && text.style.setProperty("-webkit-line-clamp", lines[at]));
}

// Draws what lies under a board's pieces: its cells' outlines, its links, and the players' edges.
// Every position comes from the server, and a cell is 1 across.

import { tones } from "./colors.js";
import { h } from "./dom.js";

const line = (points) => `M${points.join("L")}`;

const outline = ({ x, y }, corners) => `${line(corners.map(([a, b]) => [x + a, y + b]))}Z`;

/** Its owner's colour, or else its own. */
const colorOf = (rules, piece) =>
  rules.players[piece.owner]?.color ?? rules.entries[piece.kind]?.color ?? "#d8c9a4";

function link(rules, scene, name, { path, arrow, color, regions }) {
  const { piece } = scene.view.board.links[name];
  const tint = color ?? rules.regions[regions[0]]?.color;
  const d = line(path);
  return [
    h("path.way", { d, ...tones(tint), class: [tint && "tinted"] }),
    scene.lines.some((one) => one.includes(name)) && h("path.glow", { d }),
    piece && [h("path.casing", { d }), h("path.laid", { d, ...tones(colorOf(rules, piece)) })],
    arrow.length > 0 && h("path.head", { d: `${line(arrow)}Z`, ...tones(tint) }),
  ];
}

/** The body of each piece that covers several cells. */
function bodies(rules, scene, board) {
  const { cells } = scene.view.board;
  const heads = Object.keys(board.cells).filter((name) => cells[name].is_head);
  return heads.map((head) => {
    const { piece } = cells[head];
    const covered = piece.cells.filter((name) => cells[name]?.joins && `${cells[name].piece.cells}` === `${piece.cells}`);
    const at = (name) => [cells[name].x, cells[name].y];
    const d = covered
      .flatMap((name) => [name, ...cells[name].joins].map((other) => line([at(name), at(other)])))
      .join("");
    return [h("path.hull", { d }), h("path.body", { d, ...tones(colorOf(rules, piece)) })];
  });
}

const layer = (name, board, ...parts) =>
  h(`svg.${name}`, { viewBox: board.box.join(" "), "aria-hidden": "true" }, parts);

export function ground(rules, scene, board) {
  return layer(
    "ground",
    board,
    h("path.rim", { d: board.rim.map(line).join("") }),
    board.edges.map(({ path }) => h("path.casing.wide", { d: line(path) })),
    board.edges.map(({ path, region }) => h("path.edge", { d: line(path), ...tones(rules.regions[region].color) })),
    Object.entries(board.links).map(([name, one]) => link(rules, scene, name, one)),
  );
}

/** What lies on the cells, and under the stones. */
export const overlay = (rules, scene, board) =>
  layer(
    "overlay",
    board,
    board.cell === "hex" &&
      h("path.seams", { d: Object.values(board.cells).map((cell) => outline(cell, board.corners)).join("") }),
    bodies(rules, scene, board),
  );

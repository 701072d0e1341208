// Draws what lies under a board's pieces: its cells' outlines, its links, and the players' edges.
// Every position comes from the server, and a cell is 1 across.

import { tones } from "./colors.js";
import { h } from "./dom.js";

const WALL_GAP = 0.14; // of its side

const line = (points) => `M${points.join("L")}`;

const outline = ({ x, y }, corners) => `${line(corners.map(([a, b]) => [x + a, y + b]))}Z`;

/** Its owner's colour, or else its own. */
const colorOf = (rules, piece) =>
  rules.players[piece.owner]?.color ?? rules.entries[piece.kind]?.color ?? "#d8c9a4";

function link(rules, scene, name, { path, arrow, color, regions }, isWall) {
  const tint = color ?? rules.regions[regions[0]]?.color;
  const d = line(path);
  return [
    (tint || !isWall) && h("path.way", { d, ...tones(tint), class: [tint && "tinted"] }),
    scene.lines.some((one) => one.includes(name)) && h("path.glow", { d }),
    arrow.length > 0 && h("path.head", { d: `${line(arrow)}Z`, ...tones(tint) }),
  ];
}

/** A wall stops short of a corner, unless the same piece goes on from there. */
function wall(paths) {
  const ends = paths.flat();
  const isShared = ([x, y]) => ends.filter(([a, b]) => Math.hypot(a - x, b - y) < 0.05).length > 1;
  const short = (end, other) => (isShared(end) ? end : end.map((at, axis) => at + (other[axis] - at) * WALL_GAP));
  return paths.map(([start, end]) => [short(start, end), short(end, start)]);
}

/** Each piece on links, as one stroke over all that it covers. */
function strokes(rules, scene, board) {
  const { links } = scene.view.board;
  const heads = Object.keys(board.links).filter((name) => links[name].piece && links[name].is_head !== false);
  return heads.map((head) => {
    const { piece } = links[head];
    const covered = (piece.cells ?? [head]).filter((name) => name in board.links);
    const paths = covered.map((name) => board.links[name].path);
    const d = (board.is_tiled ? wall(paths) : paths).map(line).join("");
    return [
      covered.includes(scene.changed[0]) && h("path.latest", { d }),
      h("path.casing", { d }),
      h("path.laid", { d, ...tones(colorOf(rules, piece)) }),
    ];
  });
}

const ways = (rules, scene, board) => [
  Object.entries(board.links).map(([name, one]) => link(rules, scene, name, one, board.is_tiled)),
  strokes(rules, scene, board),
];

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
    !board.is_tiled && ways(rules, scene, board),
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
    board.is_tiled && ways(rules, scene, board),
  );

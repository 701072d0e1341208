// Draws the boards with their regions, pieces and marks, and the track.

import { offering } from "./choosing.js";
import { tones } from "./colors.js";
import { capital, h, words } from "./dom.js";
import { ground, overlay } from "./ground.js";
import { marksOf, pieceTip, stone, token } from "./pieces.js";
import { withTip } from "./tips.js";
import { heap } from "./zones.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const MOST_GHOSTS = 2; // when more cells are emptied at once, marking them all says nothing
const MOST_BENEATH = 3; // pieces of a stack that show under its top
const WIDE = 1.4; // times as wide as high
const BESIDE_A_MAP = 0.62;
const GAP = 14; // pixels between boards

/** Each region is hatched at its own angle, as well as tinted. */
const shade = (rules, region) =>
  h("span.region", {
    ...tones(region.color),
    "--angle": `${45 + 90 * rules.regions.indexOf(region) + 30 * (rules.regions.indexOf(region) >> 1)}deg`,
  });

const isNamed = (board) => !board.axes.length;

const placed = ({ box }, { x, y }) => ({ "--x": x - box[0], "--y": y - box[1] });

/** The top piece, on those beneath it. One that covers several cells shows its face on one. */
function pieces(rules, board, { piece, pieces: stack = [], is_head = true }) {
  if (!piece || !is_head) return null;
  const beneath = stack.slice(0, -1).slice(-MOST_BENEATH);
  return h(
    "span.stack",
    { "--height": beneath.length },
    [...beneath, piece].map((one, at) => h("span.tier", { "--tier": at }, stone(rules, one, one.owner))),
    piece.facing && h("span.facing", { "--turn": `${board.headings[piece.facing]}deg` }),
    stack.length > 1 && h("span.height", null, stack.length),
  );
}

/** Whether its colour says all that there is to say, so that a link needs no stone. */
const isPlain = (board, { piece, pieces = [] }) =>
  board.has_one_link_piece && pieces.length < 2 && piece?.level === 1 && !marksOf(piece).length;

/** A place's name, with its stats in words under it. */
function label({ label: name, label_side: [across, down], label_at: [x, y] }, values) {
  const spot = { "--across": across, "--down": down, "--aside": x, "--below": y };
  return h("span.label", spot, name, values.map((note) => h("small", null, note.words)));
}

/** A cell or a link. */
function place({ rules, page: { scene } }, board, name, isFirst) {
  const isLink = name in board.links;
  const drawn = board[isLink ? "links" : "cells"][name];
  const contents = scene.view.board[isLink ? "links" : "cells"][name];
  const { piece, pieces: stack = [] } = contents;
  const regions = drawn.regions.map((index) => rules.regions[index]);
  const notes = marksOf(contents);
  const signs = notes.flatMap((note) => rules.signs[note.name]?.[0] ?? []);
  const values = notes.filter((note) => !rules.signs[note.name]);
  const isMarked = scene.lines.some((line) => line.includes(name));
  const isLast = (piece?.cells ?? [name]).includes(scene.changed[0]);
  const about = [
    ...regions.map((region) => capital(region.title)),
    ...notes.map((note) => note.words),
    stack.length > 1 && `on ${stack.slice(0, -1).reverse().map((one) => one.name).join(", on ")}`,
    contents.screened && "not seen",
    isLast && "last move",
    isMarked && "in a marked line",
  ].filter(Boolean);
  const element = h(
    isLink ? "button.cell.link" : "button.cell",
    {
      ...offering(...drawn.keys),
      ...placed(board, drawn),
      class: [
        isLast && "last",
        isMarked && "marked",
        contents.screened && "screened",
        piece && "filled",
        contents.joins && "covered",
        piece && scene.changed.includes(name) && "changed",
        !piece && scene.left.length <= MOST_GHOSTS && scene.left.includes(name) && "left",
      ],
      tabindex: isFirst ? 0 : -1,
      "data-cell": name,
      "data-shade": drawn.shade,
      "aria-label": [words(name), piece?.name ?? (!contents.screened && "empty"), ...about].filter(Boolean).join(", "),
    },
    !isLink &&
      h(
        "span.floor",
        { ...tones(drawn.color), class: [drawn.color && "tinted"] },
        regions.map((region) => shade(rules, region)),
      ),
    !(isLink && isPlain(board, contents)) && pieces(rules, board, contents),
    signs.length > 0 && h("span.signs", { "--count": signs.length }, signs),
    drawn.label
      ? label(drawn, values)
      : values.length > 0 && h("span.notes", null, values.map((note) => note.short).join(" ")),
    // The columns of hexes slant or zigzag, so letters along an edge would mislead.
    !isLink && board.kind === "hexes" && h("span.cell-name", null, drawn.own_name),
  );
  if (!piece && !notes.length && !drawn.text) return element;
  return withTip(element, () => [
    piece && pieceTip(rules, piece),
    h("p.keyword", null, [words(name), ...about].join(" · ")),
    drawn.text && h("p", null, drawn.text),
  ]);
}

/** A band round each straight line. Its cells are marked in any case. */
function band(line, board) {
  if (!line.every((name) => name in board.cells)) return null;
  const points = line.map((name) => [board.cells[name].x, board.cells[name].y]);
  const [[x, y], [endX, endY]] = [points[0], points.at(-1)];
  const [across, down] = [endX - x, endY - y];
  const isStraight = points.every(([a, b]) => Math.abs((a - x) * down - (b - y) * across) < 0.05);
  return (
    isStraight &&
    h("span.line", {
      ...placed(board, { x: (x + endX) / 2, y: (y + endY) / 2 }),
      "--length": Math.hypot(across, down),
      "--turn": `${Math.atan2(down, across)}rad`,
    })
  );
}

/** An arrow key goes to the nearest thing that way, on any board. */
function walk(event) {
  const step = ARROWS[event.key];
  if (!step || !event.target.matches(".cell, .axis")) return;
  event.preventDefault();
  const middle = (element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  };
  const [x, y] = middle(event.target);
  let [goal, least] = [null, Infinity];
  for (const other of event.currentTarget.querySelectorAll(".cell, button.axis")) {
    const [a, b] = middle(other);
    const [ahead, aside] = [(a - x) * step[0] + (b - y) * step[1], (a - x) * step[1] - (b - y) * step[0]];
    const cost = Math.hypot(ahead, 1.6 * aside) - aside / 100; // of two alike, up undoes down
    if (ahead > 1 + Math.abs(aside) / 4 && cost < least) [goal, least] = [other, cost];
  }
  goal?.focus();
}

function axis(board, { text, out, keys, ...at }) {
  const spot = { ...placed(board, at), "--across": out[0], "--down": out[1] };
  if (!keys.length) return h("span.axis", { ...spot, "aria-hidden": "true" }, text);
  return h("button.axis", { ...spot, ...offering(...keys), tabindex: -1, "aria-label": `column ${text}` }, text);
}

/** The regions of a board, and the stats that now show on it. */
function legend({ rules, view }, board) {
  const used = new Set(Object.values({ ...board.cells, ...board.links }).flatMap((one) => one.regions));
  const edges = new Set(board.edges.map((edge) => edge.region));
  const item = (region, index) =>
    used.has(index) &&
    h(
      "li",
      null,
      h("span.swatch", { ...tones(region.color), class: [edges.has(index) && "edged"] }, shade(rules, region)),
      region.owner != null && token(rules, region.owner),
      capital(region.title),
    );
  const stats = (sort, where) => {
    const facts = Object.keys(board[sort]).flatMap((name) => marksOf(view.board[sort][name]));
    const names = [...new Set(facts.map((fact) => fact.name))];
    const values = names.filter((name) => !rules.signs[name]).map(words);
    return [
      names.map((name) => rules.signs[name] && h("li", null, `${rules.signs[name][0]} ${capital(words(name))}`)),
      values.length > 0 && !(sort === "cells" && isNamed(board)) && h("li", null, `On ${where}: ${values.join(", ")}`),
    ];
  };
  const cells = board.kind === "map" ? "places" : "cells";
  return h("ul.legend", null, rules.regions.map(item), stats("cells", cells), stats("links", "links"));
}

/** Pieces that are somewhere behind the board's screen. Those that a move names are in the tray. */
function unseen({ screens = [] }, board) {
  const screen = screens.find((one) => one.board === board.name && one.owner === board.owner);
  const count = screen?.pieces.length;
  return count > 0 && h("small", null, `${count} ${count > 1 ? "pieces" : "piece"} unseen`);
}

function oneBoard(table, board, scale) {
  const { rules, view, offered, page } = table;
  const { links = {} } = view.board;
  const isWorthy = (name) =>
    links[name].piece || marksOf(links[name]).length || board.links[name].text || offered.has(board.links[name].keys[0]);
  const names = [...Object.keys(board.cells), ...Object.keys(board.links).filter(isWorthy)];
  const isWanted = ({ out, keys }) => board.kind !== "hexes" || !out[1] || offered.has(keys[0]);
  const title = [board.owner != null && token(rules, board.owner), board.title, unseen(view, board)];
  return h(
    "div.board",
    {
      "--columns": board.box[2],
      "--rows": board.box[3],
      "--scale": scale,
      "data-cells": board.cell,
      "data-kind": board.kind,
      class: [
        board.is_tiled ? "tiled" : "linked",
        board.grows && "growing",
        board.kind === "squares" && board.adjacent !== "sides" && !rules.regions.length && "chequered",
        board.edges.length > 0 && "edged",
        isNamed(board) && "named",
      ],
    },
    title.some(Boolean) && h("h2", null, title),
    h(
      "div.cells",
      { role: "group", "aria-label": `${board.title || "Board"}. Arrow keys move.` },
      ground(rules, page.scene, board),
      board.axes.filter(isWanted).map((one) => axis(board, one)),
      names.map((name, index) => place(table, board, name, index === 0)),
      overlay(rules, page.scene, board),
      page.scene.lines.map((line) => band(line, board)),
    ),
    legend(table, board),
  );
}

/** Beside a map, whose names need the room, a grid is drawn smaller. */
const scaleOf = (board, boards) => (!isNamed(board) && boards.some(isNamed) ? BESIDE_A_MAP : 1);

/** The largest cell with which the boards fit the stage: any number to a row, or the first alone. */
function fitting(boards) {
  const sum = (numbers) => numbers.reduce((total, one) => total + one, 0);
  const inRows = (some, each) =>
    Array.from({ length: Math.ceil(some.length / each) }, (_, row) => some.slice(row * each, (row + 1) * each));
  const layouts = boards.flatMap((_, last) => [
    inRows(boards, last + 1),
    [boards.slice(0, 1), ...inRows(boards.slice(1), last + 1)],
  ]);
  const sizes = layouts.map((rows) => {
    const [count, last] = [rows.length, Math.max(...rows.map((row) => row.length)) - 1];
    const size = (one, side) => (one.box[side] + (one.edges.length ? 1.5 : 1.05)) * scaleOf(one, boards);
    const width = Math.max(...rows.map((row) => sum(row.map((one) => size(one, 2)))));
    const height = sum(rows.map((row) => Math.max(...row.map((one) => size(one, 3)))));
    const titles = boards.some((one) => one.title) ? 24 : 0;
    const [across, down] = [last * (GAP + 12) + 12, count * (GAP + titles) + 10];
    return `min((100cqw - ${across}px) / ${width}, (100cqh - ${down}px) / ${height})`;
  });
  return `max(${sizes.join()})`;
}

/** Whether they need the table's whole width. One that grows must not swap about as it does. */
export function areWide(drawn) {
  const width = drawn.reduce((total, { box }) => total + box[2], 0);
  return !drawn.some((one) => one.grows) && width > WIDE * Math.max(8, ...drawn.map(({ box }) => box[3]));
}

export function boards(table) {
  const drawn = table.page.scene.boards;
  return h(
    "div.boards",
    { "--fitting": fitting(drawn), onkeydown: walk },
    drawn.map((board) => oneBoard(table, board, scaleOf(board, drawn))),
  );
}

export function track(table) {
  const { rules, view } = table;
  const spaces = view.track.map((space, index) => {
    const { title, text, color } = rules.track[index];
    const notes = marksOf(space)
      .map((note) => note.words)
      .join(", ");
    const head = h(
      "button.number",
      { ...offering(...space.keys), "aria-label": `space ${index + 1} ${title}`.trim() },
      title ? [h("small", null, index + 1), " ", title] : index + 1,
    );
    return h(
      "li.space",
      { ...tones(color), class: [color && "tinted"] },
      text ? withTip(head, () => [h("h3", null, title), h("p", null, text)]) : head,
      heap(table, space.pieces, null),
      notes && h("small", null, notes),
    );
  });
  return h("ol.track", { "aria-label": "Track" }, spaces);
}

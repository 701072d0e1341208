// Draws the board with its regions and marks, and the track.

import { offering } from "./choosing.js";
import { tones } from "./colors.js";
import { capital, h, words } from "./dom.js";
import { pieceName, pieceTip, stone, token, traits } from "./pieces.js";
import { withTip } from "./tips.js";
import { heap } from "./zones.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const MOST_GHOSTS = 2; // when more cells are emptied at once, marking them all says nothing

const letter = (column) => String.fromCharCode(97 + column);
const position = (name) => [name.charCodeAt(0) - 97, Number(name.slice(1))];
const range = (length) => [...Array(length).keys()];

function regionName(rules, { name, owner }) {
  return owner == null ? capital(words(name)) : `${rules.players[owner].name}'s ${words(name)}`;
}

/** Each region is hatched at its own angle, as well as tinted. */
const shade = (rules, region) =>
  h("span.region", {
    ...tones(rules.players[region.owner]?.color ?? "#8a5a1e"),
    "--angle": `${45 + 90 * rules.regions.indexOf(region) + 30 * (rules.regions.indexOf(region) >> 1)}deg`,
  });

function cell(rules, scene, name, isFirst) {
  const contents = scene.view.board.cells[name];
  const { piece } = contents;
  const regions = rules.regions.filter((region) => region.cells.includes(name));
  const notes = traits(rules, "cell", contents);
  const isMarked = scene.lines.some((line) => line.includes(name));
  const isLast = piece && scene.changed[0] === name;
  const about = [
    ...regions.map((region) => regionName(rules, region)),
    ...notes.map((note) => note.long),
    isLast && "last move",
    isMarked && "in a marked line",
  ].filter(Boolean);
  const element = h(
    "button.cell",
    {
      ...offering(`cell:${name}`, `column:${name[0]}`),
      class: [
        isLast && "last",
        isMarked && "marked",
        piece && scene.changed.includes(name) && "changed",
        !piece && scene.left.length <= MOST_GHOSTS && scene.left.includes(name) && "left",
      ],
      tabindex: isFirst ? 0 : -1,
      "data-cell": name,
      "aria-label": [name, piece ? pieceName(rules, piece) : "empty", ...about].join(", "),
    },
    regions.map((region) => shade(rules, region)),
    piece && stone(rules, piece),
    notes.length > 0 && h("span.notes", null, notes.map((note) => note.short).join(" ")),
  );
  if (!piece && !notes.length) return element;
  return withTip(element, () => [
    piece && pieceTip(rules, piece),
    h("p.keyword", null, [name, ...about].join(" · ")),
  ]);
}

/** A band round each straight line. Its cells are marked in any case. */
function band(line, rows) {
  const points = line.map(position);
  const [[x, y], [endX, endY]] = [points[0], points.at(-1)];
  const [across, up] = [endX - x, endY - y];
  const isStraight = points.every(([a, b]) => (a - x) * up === (b - y) * across);
  return (
    isStraight &&
    h("span.line", {
      "--x": (x + endX + 1) / 2,
      "--y": rows - (y + endY - 1) / 2,
      "--length": Math.hypot(across, up),
      "--turn": `${-Math.atan2(up, across)}rad`,
    })
  );
}

function walk(event) {
  const step = ARROWS[event.key];
  if (!step || !event.target.dataset.cell) return;
  event.preventDefault();
  const [column, row] = position(event.target.dataset.cell);
  const name = letter(Math.max(0, column + step[0])) + (row + step[1]);
  event.currentTarget.querySelector(`[data-cell="${CSS.escape(name)}"]`)?.focus();
}

/** The board is one stop for the Tab key: the cell that the keyboard was last on. */
function rove({ target, currentTarget }) {
  for (const other of currentTarget.querySelectorAll(".cell")) other.tabIndex = -1;
  target.tabIndex = 0;
}

export function board(rules, scene) {
  const { columns, rows } = scene.view.board;
  const names = range(rows).flatMap((row) => range(columns).map((x) => letter(x) + (rows - row)));
  const heads = range(columns).map((x) =>
    h(
      "button",
      { ...offering(`column:${letter(x)}`), tabindex: -1, "aria-label": `column ${letter(x)}` },
      letter(x),
    ),
  );
  const legend = rules.regions.map((region) =>
    h(
      "li",
      null,
      h("span.swatch", null, shade(rules, region)),
      region.owner != null && token(rules, region.owner),
      regionName(rules, region),
    ),
  );
  return h(
    "div.board",
    { "--columns": columns, "--rows": rows },
    h("div.column-names", null, heads),
    h(
      "div.row-names",
      { "aria-hidden": "true" },
      range(rows).map((row) => h("span", null, rows - row)),
    ),
    h(
      "div.cells",
      { role: "group", "aria-label": "Board. Arrow keys move.", onkeydown: walk, onfocusin: rove },
      names.map((name, index) => cell(rules, scene, name, index === 0)),
      scene.lines.map((line) => band(line, rows)),
    ),
    h("ul.legend", null, legend),
  );
}

export function track(table) {
  const { rules, view } = table;
  const spaces = view.track.map((space, index) => {
    const notes = traits(rules, "space", space)
      .map((note) => note.long)
      .join(", ");
    return h(
      "li.space",
      null,
      h(
        "button.number",
        {
          ...offering(`space:${index + 1}`, `place:${index + 1}`),
          "aria-label": `space ${index + 1}`,
        },
        index + 1,
      ),
      heap(table, space.pieces, null),
      notes && h("small", null, notes),
    );
  });
  return h("ol.track", { "aria-label": "Track" }, spaces);
}

// Draws the board with its regions and marks, and the track.

import { offering } from "./choosing.js";
import { tones } from "./colors.js";
import { capital, h } from "./dom.js";
import { marksOf, pieceTip, stone, token } from "./pieces.js";
import { withTip } from "./tips.js";
import { heap } from "./zones.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const MOST_GHOSTS = 2; // when more cells are emptied at once, marking them all says nothing

/** Each region is hatched at its own angle, as well as tinted. */
const shade = (rules, region) =>
  h("span.region", {
    ...tones(rules.players[region.owner]?.color ?? "#8a5a1e"),
    "--angle": `${45 + 90 * rules.regions.indexOf(region) + 30 * (rules.regions.indexOf(region) >> 1)}deg`,
  });

function cell(rules, scene, name, isFirst) {
  const contents = scene.view.board.cells[name];
  const { piece } = contents;
  const regions = contents.regions.map((index) => rules.regions[index]);
  const notes = marksOf(contents);
  const isMarked = scene.lines.some((line) => line.includes(name));
  const isLast = piece && scene.changed[0] === name;
  const about = [
    ...regions.map((region) => capital(region.title)),
    ...notes.map((note) => note.words),
    isLast && "last move",
    isMarked && "in a marked line",
  ].filter(Boolean);
  const element = h(
    "button.cell",
    {
      ...offering(...contents.keys),
      class: [
        isLast && "last",
        isMarked && "marked",
        piece && scene.changed.includes(name) && "changed",
        !piece && scene.left.length <= MOST_GHOSTS && scene.left.includes(name) && "left",
      ],
      tabindex: isFirst ? 0 : -1,
      "data-cell": name,
      "data-at": [contents.x, contents.y],
      "aria-label": [name, piece ? piece.name : "empty", ...about].join(", "),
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
function band(line, cells) {
  const points = line.map((name) => [cells[name].x, cells[name].y]);
  const [[x, y], [endX, endY]] = [points[0], points.at(-1)];
  const [across, down] = [endX - x, endY - y];
  const isStraight = points.every(([a, b]) => (a - x) * down === (b - y) * across);
  return (
    isStraight &&
    h("span.line", {
      "--x": (x + endX + 1) / 2,
      "--y": (y + endY + 1) / 2,
      "--length": Math.hypot(across, down),
      "--turn": `${Math.atan2(down, across)}rad`,
    })
  );
}

/** The columns' heads are the row above the first. */
function walk(event) {
  const [step, at] = [ARROWS[event.key], event.target.dataset.at?.split(",")];
  if (!step || !at) return;
  event.preventDefault();
  const goal = at.map((number, axis) => Number(number) + step[axis]);
  event.currentTarget.querySelector(`[data-at="${goal}"]`)?.focus();
}

export function board(rules, scene) {
  const { columns, rows, cells } = scene.view.board;
  const names = Object.keys(rules.board.cells);
  const heads = rules.board.column_names.map((name, x) =>
    h(
      "button",
      { ...offering(`column:${name}`), tabindex: -1, "data-at": [x, -1], "aria-label": `column ${name}` },
      name,
    ),
  );
  const legend = rules.regions.map((region) =>
    h(
      "li",
      null,
      h("span.swatch", null, shade(rules, region)),
      region.owner != null && token(rules, region.owner),
      capital(region.title),
    ),
  );
  return h(
    "div.board",
    { "--columns": columns, "--rows": rows, onkeydown: walk },
    h("div.column-names", null, heads),
    h(
      "div.row-names",
      { "aria-hidden": "true" },
      rules.board.row_names.map((name) => h("span", null, name)),
    ),
    h(
      "div.cells",
      { role: "group", "aria-label": "Board. Arrow keys move." },
      names.map((name, index) => cell(rules, scene, name, index === 0)),
      scene.lines.map((line) => band(line, cells)),
    ),
    h("ul.legend", null, legend),
  );
}

export function track(table) {
  const { view } = table;
  const spaces = view.track.map((space, index) => {
    const notes = marksOf(space)
      .map((note) => note.words)
      .join(", ");
    return h(
      "li.space",
      null,
      h(
        "button.number",
        {
          ...offering(...space.keys),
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

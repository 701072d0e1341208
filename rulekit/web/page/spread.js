// Lays out everything on the felt: the board, a mat for each seat, and what belongs to nobody.

import { board, track } from "./board.js";
import { offering } from "./choosing.js";
import { capital, h, words } from "./dom.js";
import { patternOf, pieceTip, sample, token, valueText } from "./pieces.js";
import { withTip } from "./tips.js";
import { poolBox, zoneBox } from "./zones.js";

const MOST_PIPS = 20;
// For each face of a die, which of its nine spots are filled.
const SPOTS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

const explained = (element, name, text) =>
  text
    ? withTip(element, () => [h("h3", null, capital(words(name))), h("p", null, text)])
    : element;

function stat(name, value, { text, high }) {
  if (value === false) return null;
  if (value === true) return explained(h("li.status", null, words(name)), name, text);
  const hasPips = Number.isInteger(value) && value >= 0 && high > 1 && high <= MOST_PIPS;
  const pips =
    hasPips && Array.from({ length: high }, (_, at) => h("i", { class: [at < value && "full"] }));
  const element = h(
    "li.stat",
    { "data-stat": name },
    h("b", null, valueText(value)),
    h("span", null, words(name)),
    pips && h("span.pips", { "aria-hidden": "true" }, pips),
  );
  return explained(element, name, text);
}

function stats(rules, sort, holder) {
  const numbers = Object.entries(rules.stats[sort]).map(([name, look]) =>
    stat(name, holder.stats[name], look),
  );
  const statuses = Object.entries(holder.statuses ?? {}).map(([name, { on, value }]) => {
    const text = [words(name), value != null && `(${valueText(value)})`, !on && "next turn"];
    const element = h(
      "li.status",
      { class: [!on && "coming"], tabindex: 0 },
      text.filter(Boolean).join(" "),
    );
    return explained(element, name, rules.statuses[name]);
  });
  const all = [...numbers, ...statuses].filter(Boolean);
  return all.length > 0 && h("ul.stats", null, all);
}

function zonesOf(table, owner) {
  const { zones, pools } = table.view;
  const boxes = [
    ...zones.filter((zone) => zone.owner === owner).map((zone) => zoneBox(table, zone)),
    ...pools.filter((pool) => pool.owner === owner).map((pool) => poolBox(table, pool)),
  ].filter(Boolean);
  return boxes.length > 0 && h("div.zones", null, boxes);
}

function mat(table, player, seat) {
  const { rules, view, page } = table;
  const isActive = view.current_player === seat;
  const hasWon = page.scene.verdict?.kind === "win" && view.result.winners.includes(seat);
  const kind = page.players[seat];
  const who =
    kind !== "human"
      ? `bot · ${kind}`
      : page.seat === seat && page.seats.length === 1
        ? "you"
        : "person";
  const badge = (hasWon && "★ winner") || (player.out && "out") || (isActive && "to move");
  const name = table.offered.has(`player:${player.name}`)
    ? h("button", offering(`player:${player.name}`), player.name)
    : player.name;
  return h(
    "section.mat",
    {
      "aria-label": player.name,
      class: [(isActive || hasWon) && "active", player.out && "out", page.seat === seat && "own"],
    },
    h(
      "h2",
      null,
      token(rules, seat),
      name,
      h("small", null, who),
      badge && h("span.badge", null, badge),
    ),
    stats(rules, "player", player),
    zonesOf(table, seat),
  );
}

function die([sides, result]) {
  const spots =
    sides <= 6 &&
    Array.from({ length: 9 }, (_, at) => h("i", { class: [SPOTS[result].includes(at) && "full"] }));
  return h(
    "span.die",
    { role: "img", "aria-label": `rolled ${result}`, class: [spots && "spotted"] },
    spots || result,
  );
}

function common(table, rolls) {
  const parts = [
    rolls.length > 0 && h("div.dice", null, rolls.slice(-8).map(die)),
    stats(table.rules, "game", table.view),
    zonesOf(table, null),
  ].filter(Boolean);
  return parts.length > 0 && h("section.mat.common", { "aria-label": "Shared" }, parts);
}

/** A player aid: the entries that have a pattern to make. */
function aid(rules) {
  const rows = Object.entries(rules.entries).flatMap(([kind, { title, faces }]) =>
    faces[0].patterns.map((pattern) =>
      withTip(h("li", null, patternOf(rules, pattern), title), () => pieceTip(rules, sample(kind))),
    ),
  );
  return rows.length > 0 && h("ul.aid", { "aria-label": "Patterns" }, rows);
}

export function spread(page) {
  const { rules, scene, options } = page;
  const { view } = scene;
  const hasCards = !view.board && !view.track.length;
  const offered = new Set(options?.legal.flatMap((option) => option.parts.map((part) => part.key)));
  const table = { page, rules, view, hasCards, offered };
  const mats = view.players.map((player, seat) => mat(table, player, seat));
  const shared = common(table, scene.rolls);
  if (!view.board) {
    return h(
      "div.open-table",
      { class: [hasCards && "cards"] },
      view.track.length > 0 && track(table),
      shared,
      h("div.mats", null, mats),
      aid(rules),
    );
  }
  const hasZones = view.zones.some((zone) => zone.owner != null && zone.name in rules.zones);
  return h(
    "div.board-table",
    { class: [hasZones && "laden"] },
    h("div.mats", null, mats, shared, view.track.length > 0 && track(table), aid(rules)),
    h("div.stage", null, board(rules, scene)),
  );
}

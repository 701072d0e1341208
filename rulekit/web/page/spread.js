// Lays out everything on the felt: the board, a mat for each seat, and what belongs to nobody.

import { areWide, boards, track } from "./board.js";
import { offering } from "./choosing.js";
import { capital, h, words } from "./dom.js";
import { patternOf, pieceTip, sample, shapeOf, token } from "./pieces.js";
import { withTip } from "./tips.js";
import { poolBox, zoneBox } from "./zones.js";

const MOST_PIPS = 20;
// For each face of a die, which of its nine spots are filled.
const SPOTS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

const explained = (element, name, text) =>
  text
    ? withTip(element, () => [h("h3", null, capital(words(name))), h("p", null, text)])
    : element;

function fact(rules, holder, { name, title, sort, value, words: all }) {
  if (sort !== "number" && sort !== "value") {
    const text = rules.stats[holder][name]?.text ?? rules.statuses[name];
    return explained(h("li.status", { class: [sort], tabindex: 0 }, all), name, text);
  }
  const { text, high } = rules.stats[holder][name];
  const hasPips = sort === "number" && value >= 0 && high > 1 && high <= MOST_PIPS;
  const pips =
    hasPips && Array.from({ length: high }, (_, at) => h("i", { class: [at < value && "full"] }));
  const element = h(
    "li.stat",
    { "data-stat": name, class: [sort] },
    h("b", null, value),
    h("span", null, title ?? words(name)),
    pips && h("span.pips", { "aria-hidden": "true" }, pips),
  );
  return explained(element, name, text);
}

const stats = (rules, holder, { facts }) =>
  facts.length > 0 && h("ul.stats", null, facts.map((one) => fact(rules, holder, one)));

/** The viewer's own fanned zones are held by the tray, where they are always in view. */
const isHeld = ({ page }, zone) => zone.lies === "fanned" && zone.owner != null && zone.owner === page.seat;

function zonesOf(table, owner) {
  const { zones, pools } = table.view;
  const own = zones.filter((zone) => zone.owner === owner && !isHeld(table, zone));
  const boxes = [
    ...own.map((zone) => zoneBox(table, zone)),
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
  const name = table.offered.has(player.key)
    ? h("button", offering(player.key), player.name)
    : h("span", null, player.name);
  return h(
    "section.mat",
    {
      "aria-label": player.name,
      "data-focus": player.key,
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

function die([sides, result], frame) {
  const spots =
    sides <= 6 &&
    Array.from({ length: 9 }, (_, at) => h("i", { class: [SPOTS[result].includes(at) && "full"] }));
  return h(
    "span.die",
    { role: "img", "aria-label": `rolled ${result}`, "data-focus": frame, class: [spots && "spotted"] },
    spots || result,
  );
}

function common(table, rolls) {
  const parts = [
    rolls.length > 0 && h("div.dice", null, rolls.slice(-8).map((roll) => die(roll, table.page.frame))),
    stats(table.rules, "game", table.view),
    zonesOf(table, null),
  ].filter(Boolean);
  return parts.length > 0 && h("section.mat.common", { "aria-label": "Shared" }, parts);
}

/** A player aid: the entries that have a pattern or a shape to make, and the rules' own shapes. */
function aid(rules) {
  const rows = Object.entries(rules.entries).flatMap(([kind, { title, faces }]) =>
    [
      ...faces[0].patterns.map((pattern) => patternOf(rules, pattern)),
      ...faces[0].drawings.map((shape) => shapeOf(rules, shape, kind)),
    ].map((drawn) => withTip(h("li", null, drawn, title), () => pieceTip(rules, sample(kind)))),
  );
  for (const { title, drawing } of rules.sections.flatMap((section) => section.topics)) {
    if (drawing) rows.push(h("li", null, shapeOf(rules, drawing), title));
  }
  return rows.length > 0 && h("ul.aid", { "aria-label": "Patterns" }, rows);
}

function tableOf(page) {
  const { rules, scene, options } = page;
  const { view } = scene;
  const parts = options?.legal.flatMap((option) => [...option.parts, ...(option.selection?.items ?? [])]);
  const offered = new Set(parts?.map((part) => part.key));
  return { page, rules, view, offered, hasCards: !view.board && !view.track.length };
}

export function hand(page) {
  const table = tableOf(page);
  const held = table.view.zones.filter((zone) => isHeld(table, zone) && zone.pieces.length);
  return held.map((zone) => zoneBox(table, zone));
}

export function spread(page) {
  const table = tableOf(page);
  const { rules, view, hasCards } = table;
  const inOrder = view.players.map((player, seat) => mat(table, player, seat));
  const hasZones = view.zones.some((zone) => zone.owner != null && zone.lies);
  // Where seats have things to pick from, the viewer's come first, and the rest in order of play.
  const first = hasZones && !view.zones.some((zone) => zone.picture) ? (page.seat ?? 0) : 0;
  const mats = [...inOrder.slice(first), ...inOrder.slice(0, first)];
  const shared = common(table, page.scene.rolls);
  if (!view.board) {
    return h(
      "div.open-table",
      { class: [hasCards && "cards", hasZones && "laden"] },
      !hasCards && track(table),
      h("div.mats", null, mats, !hasCards && shared),
      hasCards && shared,
      aid(rules),
    );
  }
  return h(
    "div.board-table",
    { class: [hasZones && "laden", !view.track.length && areWide(page.scene.boards) && "wide"] },
    h("div.mats", null, mats, shared, view.track.length > 0 && track(table), aid(rules)),
    h("div.stage", null, boards(table)),
  );
}

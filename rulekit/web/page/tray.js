// The tray under the table: says what is wanted now, and holds the choices that lie nowhere else.

import { keysOf, offering } from "./choosing.js";
import { capital, h, listed, words } from "./dom.js";
import { card, pieceTip, sample, shapeOf, stone, token } from "./pieces.js";
import { turnButton } from "./placing.js";
import { withTip } from "./tips.js";

const MOST_REPEATED = 6;

const distinct = (items) => [...new Set(items)];
/** An option or a part of one, with its cards' titles. */
const said = (one) => one.shown ?? words(one.text);
const either = (items) => listed(items, "disjunction");

function layout(page, seat, headline, detail, ...controls) {
  return [
    seat != null && token(page.rules, seat),
    h(
      "div.prompt",
      { "aria-live": "polite" },
      h("h2", null, headline),
      detail && h("p", null, detail),
    ),
    h("div.controls", null, controls),
  ];
}

const primary = (name, label, onclick) =>
  h("button.primary", { "data-focus": name, "data-act": name, onclick }, label);

/** Each seat's numbers, with what the hand or the round has just added to them. */
function scores({ rules, scene }) {
  const rows = scene.summary.scores.map(({ title, values, changes }) => {
    const cells = values.map((value, seat) => {
      const change = changes[seat] !== 0 && ` ${changes[seat] > 0 ? "+" : ""}${changes[seat]}`;
      return h("td", null, h("b", null, value), change && h("small", null, change));
    });
    return h("tr", null, h("th", null, title), cells);
  });
  const names = rules.players.map(({ name }) => h("th", null, name));
  return rows.length > 0 && h("table.scores", null, h("tr", null, h("td"), names), rows);
}

function ended(page, act) {
  const { verdict, ending, summary, view, log } = page.scene;
  const mayReview = !page.chances && page.training == null && log.some((one) => one.kind === "move");
  return layout(
    page,
    verdict?.kind === "win" ? view.result.winners[0] : null,
    ending.headline,
    [...summary.said, ending.reason, ending.stakes, `Seed ${page.seed}.`].filter(Boolean).join(" "),
    scores(page),
    mayReview && h("button.quiet", { onclick: act.review, "data-focus": "review" }, "Where did it turn?"),
    primary("again", "New game", act.newGame),
  );
}

function handingOver(page, act, isSettled) {
  const { name } = page.rules.players[page.handover];
  const tab = h("a", { href: `/?seat=${page.handover}`, target: "_blank" }, "or take a tab each");
  const take = primary("take", `I am ${name}`, () => isSettled && act.take(page.handover));
  take.ariaDisabled = isSettled ? null : "true";
  const detail = ["Nobody's secrets are showing. Pass it over, ", tab, "."];
  return layout(page, page.handover, `Hand the screen to ${name}`, detail, take);
}

function paused(page, act, isAutomatic) {
  const box = h("input", {
    type: "checkbox",
    checked: isAutomatic,
    "data-focus": "automatic",
    onchange: ({ target }) => act.setAutomatic(target.checked),
  });
  return layout(
    page,
    null,
    page.scene.summary.headline || "Ready when you are",
    null,
    scores(page),
    primary("go-on", page.scene.pause, act.goOn),
    h("label", null, box, " By itself"),
  );
}

/** The number that most entries of a catalog begin with, such as a price, by which to compare them. */
function leadingField(rules, kind) {
  const numbers = (one) => rules.entries[one].faces[0].fields.filter(([, value]) => !isNaN(value));
  const { entries } = rules.catalogs.find((one) => one.entries.includes(kind));
  const firsts = entries.flatMap((one) => numbers(one)[0]?.[0] ?? []);
  const count = (name) => firsts.filter((one) => one === name).length;
  const [name] = distinct(firsts).sort((one, other) => count(other) - count(one));
  return numbers(kind).find((field) => field[0] === name);
}

function paletteButton(rules, part, hasCards) {
  if (!part.entry) return h("button.word", offering(part.key), said(part));
  const piece = { ...sample(part.entry), level: part.level };
  const title = part.sort === "entry" ? rules.entries[part.entry].title : capital(said(part));
  const [{ text, patterns, drawings, keywords, fields, card: face }] = rules.entries[part.entry].faces;
  const isCard = hasCards && face.is_full && !rules.entries[part.entry].glyph;
  const button = h(
    "button.piece",
    { ...offering(part.key), "aria-label": title },
    drawings.length && !isCard ? shapeOf(rules, drawings[0], part.entry) : (isCard ? card : stone)(rules, piece),
    h("span.caption", null, isCard ? leadingField(rules, part.entry)?.join(" ") : title),
  );
  return text || patterns.length || keywords.length || fields.length
    ? withTip(button, () => pieceTip(rules, piece))
    : button;
}

/**
 * Whatever is not on the felt, and a few shared pieces, which are easily overlooked there.
 * Entries stay in place once one is chosen, to change one's mind.
 */
function palette({ rules, scene }, chooser) {
  const hasCards = !scene.view.board && !scene.view.track.length;
  const keysIn = (selector) =>
    new Set([...document.querySelectorAll(`${selector} [data-keys]`)].flatMap(keysOf));
  const [onFelt, shared] = [keysIn(":is(#spread, #hand)"), keysIn(".common")];
  const isFew = chooser.next.length <= MOST_REPEATED && !chooser.selector;
  const isRepeated = (part) => part.sort === "zone" || (part.entry && shared.has(part.key));
  const isWanted = (part) => !onFelt.has(part.key) || (isFew && isRepeated(part));
  const openers = (chooser.selector ? [] : chooser.legal).flatMap((option) => option.parts.slice(0, 1));
  const parts = [...openers.filter((part) => part.sort === "entry"), ...chooser.next.filter((part) => !part.cells)];
  const byKey = new Map(parts.filter(isWanted).map((part) => [part.key, part]));
  return [...byKey.values()].map((part) => paletteButton(rules, part, hasCards));
}

function moveButton(option, hint, onclick, reason) {
  const button = h(
    "button.move",
    {
      class: [option.text === hint?.text && "hinted"],
      "data-move": option.text,
      "data-focus": option.text,
      "aria-disabled": reason && "true",
      onclick,
    },
    capital(said(option)),
  );
  const text = reason || option.help;
  return text ? withTip(button, () => h("p", null, text)) : button;
}

function selecting(page, act, chooser, hint) {
  const { selector } = chooser;
  const { option, picks, wanted, isWhole, is_begun } = selector;
  const { question, text } = page.scene.prompt ?? {};
  const told = [hint && `Hint, from ${hint.adviser}: ${said(hint)}.`, text, option.help];
  const label = `${capital(said(option).replace(/ \.\.\.$/, ""))} (${picks.length || "none"})`;
  const confirm = primary("selected", label, () => (isWhole ? act.play(selector.text) : act.refuse(wanted)));
  confirm.ariaDisabled = isWhole ? null : "true";
  const others = is_begun ? chooser.legal.filter((one) => !one.selection) : [];
  return layout(
    page,
    page.seat,
    question || wanted,
    [question && wanted, ...told].filter(Boolean).join(" "),
    palette(page, chooser),
    confirm,
    others.map((one) => moveButton(one, hint, () => act.play(one.text))),
    (!is_begun || picks.length > 0) &&
      h("button.quiet", { onclick: act.cancel, "data-focus": "cancel" }, "Cancel"),
  );
}

function deciding(page, act, chooser, hint) {
  if (chooser.selector) return selecting(page, act, chooser, hint);
  const { rules, seat } = page;
  const { question, text } = page.scene.prompt ?? {};
  const { next, chosen } = chooser;
  const verbs = distinct(chooser.open.map((option) => words(option.verb)));
  const headline = question || text || `${rules.players[seat].name}: ${either(verbs)}`;
  const asking = distinct(chooser.open.filter((one) => one.left.length).map((one) => one.verb));
  const isSingle = chooser.open.every((option) => option.parts.length <= 1);
  const purpose = isSingle ? ` to ${either(asking.map(words))}` : "";
  const nouns = either(distinct(next.map((part) => `the ${part.noun}`)));
  const wanted = next.length > 0 && `Choose ${nouns}${purpose}.`;
  const named = chosen.map((part) => (part.sort === "cell" ? words(part.text) : capital(said(part)))).join(", ");
  // A shorter form of the move that is under way is no other choice.
  const blocked = chooser.blocked.filter((option) => !(named && asking.includes(option.verb)));
  const helps = distinct(chooser.open.map((option) => option.help));
  const help = !named && helps.length === 1 && helps[0];
  const detail = [
    hint && `Hint, from ${hint.adviser}: ${said(hint)}.`,
    question && text,
    named && `${named}.`,
    chosen.map((part) => rules.entries[part.entry]?.faces[part.level - 1]?.text).find(Boolean),
    help,
    !(help && isSingle) && wanted,
  ];
  return layout(
    page,
    seat,
    headline,
    detail.filter(Boolean).join(" "),
    palette(page, chooser),
    turnButton(),
    chooser.ready.map((option) =>
      moveButton(option, hint, () => (option.selection ? act.begin(option) : act.play(option.text))),
    ),
    blocked.map((option) =>
      moveButton(option, hint, () => act.refuse(option.reason), option.reason),
    ),
    chosen.length > 0 &&
      h("button.quiet", { onclick: act.cancel, "data-focus": "cancel" }, "Cancel"),
  );
}

export function tray(page, act, { chooser, hint, isAutomatic, isSettled }) {
  const { rules, scene, handover } = page;
  const mover = scene.view.current_player;
  const name = rules.players[mover]?.name ?? "Somebody"; // who decides may be a secret
  if (page.frame < page.last_frame) {
    return layout(
      page,
      null,
      "Looking back",
      page.chances?.turns.find((turn) => turn.frame === page.frame)?.text ??
        "The game waits where you left it.",
      primary("now", "Back to the game", act.lookAtNow),
    );
  }
  if (scene.pause != null) return paused(page, act, isAutomatic);
  if (scene.view.result) return ended(page, act);
  if (handover != null) return handingOver(page, act, isSettled);
  if (page.options) return deciding(page, act, chooser, hint);
  if (page.snag || page.failure.length)
    return layout(page, mover, `${name} is to move`, "The game is halted.");
  if (page.waits_for_dice) {
    const why = "Your part needs the dice, which go round in seat order.";
    return layout(page, null, "Waiting for the seats before yours…", why);
  }
  const isBot = page.players[mover] !== "human";
  const doing = page.training == null ? "thinking" : "learning the game";
  return layout(
    page,
    mover,
    isBot ? `${name} is ${doing}…` : `Waiting for ${name}…`,
    scene.view.together && "Choices are secret until all are made.",
  );
}

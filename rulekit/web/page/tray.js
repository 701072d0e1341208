// The tray under the table: says what is wanted now, and holds the choices that lie nowhere else.

import { keysOf, offering } from "./choosing.js";
import { capital, h, words } from "./dom.js";
import { pieceTip, sample, stone, token } from "./pieces.js";
import { withTip } from "./tips.js";

const MOST_REPEATED = 6;

const distinct = (items) => [...new Set(items)];
const either = (items) => new Intl.ListFormat("en", { type: "disjunction" }).format(items);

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

function ended(page, act) {
  const { rules, seed } = page;
  const { winners, ending, unfinished, returns } = page.scene.view.result;
  const { verdict } = page.scene;
  const stakes =
    returns.some((gain) => Math.abs(gain) > 1) &&
    returns
      .map((gain, seat) => `${rules.players[seat].name} ${gain > 0 ? "+" : ""}${gain}`)
      .join(", ");
  const detail = [ending ?? "The game reached its limit of decisions", stakes, `seed ${seed}`];
  return layout(
    page,
    verdict?.kind === "win" ? winners[0] : null,
    unfinished ? "Unfinished" : verdict.text,
    detail.filter(Boolean).join(" · "),
    primary("again", "New game", act.newGame),
  );
}

function paused(page, act, isAutomatic) {
  const box = h("input", {
    type: "checkbox",
    checked: isAutomatic,
    "data-focus": "automatic",
    onchange: () => act.setAutomatic(box.checked),
  });
  const told = page.scene.log.filter((line) => line.kind !== "wait" && line.kind !== "mark").at(-1);
  return layout(
    page,
    null,
    told?.text ?? "Ready when you are",
    null,
    primary("go-on", page.scene.pause, act.goOn),
    h("label", null, box, " By itself"),
  );
}

function paletteButton(rules, part) {
  if (!part.entry) return h("button.word", offering(part.key), words(part.text));
  const piece = { ...sample(part.entry), level: part.level };
  const title = part.sort === "entry" ? rules.entries[part.entry].title : capital(words(part.text));
  const button = h(
    "button.piece",
    { ...offering(part.key), "aria-label": title },
    stone(rules, piece),
    h("span.caption", null, title),
  );
  const [{ text, patterns, keywords }] = rules.entries[part.entry].faces;
  return text || patterns.length || keywords.length
    ? withTip(button, () => pieceTip(rules, piece))
    : button;
}

/**
 * Whatever is not on the felt, and a few shared pieces, which are easily overlooked there.
 * Entries stay in place once one is chosen, to change one's mind.
 */
function palette(rules, chooser) {
  const keysIn = (selector) =>
    new Set([...document.querySelectorAll(`${selector} [data-keys]`)].flatMap(keysOf));
  const [onFelt, shared] = [keysIn("#spread"), keysIn(".common")];
  const isFew = chooser.next.length <= MOST_REPEATED;
  const isWanted = (part) => !onFelt.has(part.key) || (isFew && part.entry && shared.has(part.key));
  const openers = chooser.legal.flatMap((option) => option.parts.slice(0, 1));
  const parts = [...openers.filter((part) => part.sort === "entry"), ...chooser.next];
  const byKey = new Map(parts.filter(isWanted).map((part) => [part.key, part]));
  return [...byKey.values()].map((part) => paletteButton(rules, part));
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
    capital(words(option.text)),
  );
  const text = reason || option.help;
  return text ? withTip(button, () => h("p", null, text)) : button;
}

function deciding(page, act, chooser, hint) {
  const { rules, seat } = page;
  const { decision } = page.scene.view;
  const { next, chosen } = chooser;
  const verbs = distinct(chooser.open.map((option) => words(option.verb)));
  const headline = decision.prompt || `${rules.players[seat].name}: ${either(verbs)}`;
  const wanted =
    next.length > 0 && `Choose ${either(distinct(next.map((part) => `the ${words(part.name)}`)))}.`;
  const named = chosen.map((part) => capital(words(part.text))).join(", ");
  const helps = distinct(chooser.open.map((option) => option.help));
  const detail = [
    hint && `Hint: ${words(hint.text)}.`,
    !decision.is_move && `${capital(words(decision.rule))}.`,
    named && `${named}.`,
    chosen.map((part) => rules.entries[part.entry]?.faces[part.level - 1]?.text).find(Boolean),
    wanted,
    !named && helps.length === 1 && helps[0],
  ];
  return layout(
    page,
    seat,
    headline,
    detail.filter(Boolean).join(" "),
    palette(rules, chooser),
    chooser.ready.map((option) => moveButton(option, hint, () => act.play(option.text))),
    chooser.blocked.map((option) =>
      moveButton(option, hint, () => act.refuse(option.reason), option.reason),
    ),
    chosen.length > 0 &&
      h("button.quiet", { onclick: act.cancel, "data-focus": "cancel" }, "Cancel"),
  );
}

export function tray(page, act, { chooser, hint, isAutomatic }) {
  const { rules, scene, handover } = page;
  const mover = scene.view.current_player;
  const name = rules.players[mover]?.name;
  if (page.frame < page.last_frame) {
    return layout(
      page,
      null,
      "Looking back",
      "The game waits where you left it.",
      primary("now", "Back to the game", act.lookAtNow),
    );
  }
  if (scene.pause != null) return paused(page, act, isAutomatic);
  if (scene.view.result) return ended(page, act);
  if (handover != null) {
    const tab = h("a", { href: `/?seat=${handover}`, target: "_blank" }, "or take a tab each");
    return layout(
      page,
      handover,
      `Hand the screen to ${name}`,
      ["Nobody's secrets are showing. Pass it over, ", tab, "."],
      primary("take", `I am ${name}`, () => act.take(handover)),
    );
  }
  if (page.options) return deciding(page, act, chooser, hint);
  if (page.snag || page.failure.length)
    return layout(page, mover, `${name} is to move`, "The game is halted.");
  if (page.training !== null)
    return layout(
      page,
      mover,
      `${name} is learning the game… ${page.training}%`,
      "This takes about half a minute, once for each set of rules.",
    );
  const isBot = page.players[mover] !== "human";
  return layout(
    page,
    mover,
    isBot ? `${name} is thinking…` : `Waiting for ${name}…`,
    scene.view.together && "Choices are secret until all are made.",
  );
}

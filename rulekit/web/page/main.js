// Keeps the page in step with the table, and turns clicks and keys into requests.

import { Chooser, keysOf, paint } from "./choosing.js";
import { become, follow, send, visitor } from "./connection.js";
import { loadGame, newGame, saveGame, undoMove } from "./dialogs.js";
import { byId, h, redraw, toast } from "./dom.js";
import { afterDoubles, shield, watchForDoubles } from "./doubles.js";
import { markCutTexts } from "./faces.js";
import { diagnostics, notices } from "./notices.js";
import { offerPlacements, paintPlacements, placementKeys, tooSoon, watchForPointing } from "./placing.js";
import { reference, showLog, watchTabs } from "./side.js";
import { hand, spread } from "./spread.js";
import { showTimeline } from "./timeline.js";
import { hideTip, watchForTips } from "./tips.js";
import { tray } from "./tray.js";
import { showTuning } from "./tuning.js";

const AUTOMATIC_MS = 1100;

let page = null;
let automaticTimer, settlingTimer;
/** What this page knows that the server does not. */
const local = {
  chooser: new Chooser(),
  hint: null,
  spentStamp: null, // of the position that a click has already been sent for
  isAutomatic: false,
  isConnected: true,
  isAside: false,
  isSettled: true, // a hand-over has been up long enough to be meant
  kept: "", // where a game has been put, until that has been read
};

function change(changes) {
  Object.assign(local, changes);
  if (page) draw();
  else if (!local.isConnected) byId("loading").textContent = "The table does not answer. Is rulekit still running?";
}

/** Sends one request for a position, however often it is clicked. */
async function sendOnce(action, data = {}) {
  const { stamp } = page;
  if (local.spentStamp === stamp) return;
  shield();
  change({ spentStamp: stamp });
  const answer = await send(action, { ...data, stamp });
  if (answer || local.spentStamp !== stamp) return;
  // A selection that is refused stays, to be put right.
  change({ spentStamp: null, ...(!local.chooser.selector && { chooser: new Chooser(page.options) }) });
}

const act = {
  play: (move) => sendOnce("move", { move }),
  goOn: () => sendOnce("go-on"),
  undo: () => undoMove(page, () => sendOnce("undo")),
  refuse: (reason) => toast(/[.!?]$/.test(reason) ? reason : `${reason}.`),
  cancel: () => change({ chooser: new Chooser(page.options) }),
  begin(option) {
    local.chooser.begin(option);
    draw();
  },
  take(holder) {
    shield();
    change({ spentStamp: page.stamp });
    become({ holder });
  },
  lookAt: (frame) => become({ frame: frame < page.last_frame ? frame : null }),
  lookAtNow() {
    shield();
    become({ frame: null });
  },
  review: () => send("chances"),
  keepRules: () => send("keep-rules"),
  dismiss: () => change({ kept: "" }),
  newGame: () => newGame(page),
  followFile: () => send("follow"),
  showMistakes: () => change({ isAside: false }),
  setAutomatic: (isAutomatic) => change({ isAutomatic }),
  async hint() {
    const { stamp } = page;
    toast("Thinking…");
    const hint = await send("hint", { stamp });
    if (!hint || page.stamp !== stamp) return;
    toast();
    change({ hint });
  },
};

function sitting() {
  const { rules, players, seats } = page;
  const humans = [...players.keys()].filter((seat) => players[seat] === "human");
  if (visitor.seat != null) {
    const whose = seats.length ? `${rules.players[seats[0]].name}'s tab` : "Watching";
    return [`${whose} · `, h("a", { href: "/" }, "shared screen")];
  }
  const links = humans.map((seat) => [
    " ",
    h("a", { href: `/?seat=${seat}`, target: "_blank" }, rules.players[seat].name),
  ]);
  return humans.length > 1 && ["A tab of your own:", links];
}

function draw() {
  const { looks, rules, scene, options, mistakes, failure, frame, last_frame } = page;
  const { chooser, hint, isAutomatic, isConnected, isAside, isSettled, kept } = local;
  const isNow = frame === last_frame;
  const faults = [mistakes, failure];
  document.title = byId("name").textContent = rules.name;
  redraw(byId("sitting"), [looks, page.players], sitting);
  const seen = [looks, page.edition, frame, page.stamp, scene.view, page.seat, page.players, options];
  redraw(byId("spread"), seen, () => {
    hideTip();
    return spread(page);
  });
  redraw(byId("hand"), seen, () => hand(page));
  byId("dock").classList.toggle("cards", Boolean(document.querySelector("#spread > .cards")));
  const asked = [page.handover, page.snag, page.training == null, page.waits_for_dice, page.chances];
  const choosing = [chooser.clicks, chooser.selector?.text, hint, isAutomatic, isSettled];
  offerPlacements(chooser, scene);
  redraw(byId("tray"), [seen, isNow, failure, asked, choosing], () => tray(page, act, local));
  paint(chooser, hint);
  markCutTexts();
  paintPlacements(chooser, hint);
  const told = [page.snag, page.has_own_rules, page.notice, page.training, kept];
  redraw(byId("notices"), [told, faults, isConnected, isAside], () => notices(page, act, local));
  byId("diagnostics").hidden = isAside || !faults.flat().length;
  redraw(byId("diagnostics"), faults, () => diagnostics(page, () => change({ isAside: true })));
  redraw(byId("reference"), looks, () => reference(rules));
  showLog(page);
  showTuning(page);

  byId("undo").disabled = !page.may_undo || !isNow;
  byId("hint").disabled = !options;
  showTimeline(page, act, visitor.frame);
  document.body.dataset.stamp = page.stamp;
  document.body.ariaBusy = local.spentStamp != null;

  if (!(isAutomatic && isNow && scene.pause != null)) automaticTimer = clearTimeout(automaticTimer);
  else automaticTimer ??= setTimeout(passPause, AUTOMATIC_MS);
}

function passPause() {
  automaticTimer = undefined;
  act.goOn();
}

function show(next) {
  const differs = (...keys) =>
    keys.some((key) => JSON.stringify(next[key]) !== JSON.stringify(page?.[key]));
  if (differs("stamp", "options", "failure", "snag")) {
    Object.assign(local, { chooser: new Chooser(next.options), hint: null, spentStamp: null });
  }
  if (differs("mistakes", "failure")) local.isAside = false;
  // A hint, a refusal or a tip may name what the next person must not see.
  if (differs("seat", "handover")) {
    toast();
    clearTimeout(settlingTimer);
    local.isSettled = !page || next.handover == null;
    if (!local.isSettled) settlingTimer = afterDoubles(() => change({ isSettled: true }));
  }
  if (page && differs("edition", "news") && next.news) toast(next.news);
  if (differs("kept")) local.kept = next.kept;
  // Once the screen is offered to another, nobody sees a hand again without asking for it.
  if (next.handover != null) visitor.holder = null;
  if (page && differs("edition") && visitor.frame != null) become({ frame: null });
  const isNewChoice = differs("stamp") && next.options;
  page = next;
  draw();
  if (isNewChoice) bringIntoView();
}

/** Scrolls to what can be chosen on the felt, if it lies under the tray or past the mats' end. */
function bringIntoView() {
  const bottom = (one) => one?.getBoundingClientRect().bottom ?? Infinity;
  const edge = byId("dock").getBoundingClientRect().top;
  const choices = [...document.querySelectorAll("#spread .piece.next")];
  const covered = choices.find((one) => bottom(one) > Math.min(edge, bottom(one.closest(".mats"))));
  covered?.scrollIntoView({ block: "nearest" });
  if (covered || page.scene.boards.length < 2) return;
  const boards = [...document.querySelectorAll(".board:has(.cell.next)")];
  const isInView = (one) => bottom(one) <= edge && one.getBoundingClientRect().top >= 0;
  if (!boards.some(isInView)) boards[0]?.scrollIntoView({ block: "start" });
}

function click(event) {
  const element = event.target.closest("[data-keys]");
  if (!element || !page.options || local.spentStamp) return;
  const more = placementKeys(element);
  if (!more) return;
  const { move, reason } = local.chooser.click([...keysOf(element), ...more], element);
  if (move) act.play(move);
  const refusal = reason ?? (!move && tooSoon(local.chooser, element));
  if (refusal) act.refuse(refusal);
  const isInTray = element.closest("#tray");
  draw();
  if (!move && isInTray) bringIntoView();
}

function press(event) {
  if (!page || event.target.closest("dialog, input[type=number]")) return;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Escape") {
    hideTip();
    act.cancel();
  }
  if (event.key === "n") nextChoice()?.focus();
  document.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key)}"]`)?.click();
}

/** The next thing that can be chosen, after the one that the keyboard is on. */
function nextChoice() {
  const choices = [
    ...document.querySelectorAll(".next, #tray .move:not([aria-disabled]), #tray .primary"),
  ];
  return choices[(choices.indexOf(document.activeElement) + 1) % choices.length];
}

const buttons = {
  undo: act.undo,
  hint: act.hint,
  new: act.newGame,
  save: () => saveGame(page),
  load: () => loadGame(page),
  earlier: () => become({ lines: 4 * visitor.lines }),
};
for (const [id, action] of Object.entries(buttons))
  byId(id).addEventListener("click", () => page && action());
byId("frame").addEventListener("input", ({ target }) =>
  act.lookAt(target.valueAsNumber),
);
addEventListener("resize", markCutTexts);
document.addEventListener("click", click);
document.addEventListener("keydown", press);
watchTabs();
watchForDoubles();
watchForTips();
watchForPointing();
follow(show, (isConnected) => isConnected !== local.isConnected && change({ isConnected }));

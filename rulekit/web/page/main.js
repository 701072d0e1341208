// Keeps the page in step with the table, and turns clicks and keys into requests.

import { Chooser, keysOf, paint } from "./choosing.js";
import { become, follow, send, visitor } from "./connection.js";
import { loadGame, newGame, saveGame } from "./dialogs.js";
import { byId, fill, h, redraw, toast } from "./dom.js";
import { diagnostics, notices } from "./notices.js";
import { reference, showLog, watchTabs } from "./side.js";
import { spread } from "./spread.js";
import { hideTip, watchForTips } from "./tips.js";
import { tray } from "./tray.js";
import { showTuning } from "./tuning.js";

const AUTOMATIC_MS = 1100;

let page = null;
let automaticTimer;
/** What this page knows that the server does not. */
const local = {
  chooser: new Chooser(),
  hint: null,
  spentStamp: null, // of the position that a click has already been sent for
  isAutomatic: false,
  isConnected: true,
  isAside: false,
};

function change(changes) {
  Object.assign(local, changes);
  if (page) draw();
}

/** Sends one request for a position, however often it is clicked. */
async function sendOnce(action, data = {}) {
  const { stamp } = page;
  if (local.spentStamp === stamp) return;
  change({ spentStamp: stamp });
  const answer = await send(action, { ...data, stamp });
  if (!answer && local.spentStamp === stamp)
    change({ spentStamp: null, chooser: new Chooser(page.options) });
}

const act = {
  play: (move) => sendOnce("move", { move }),
  goOn: () => sendOnce("go-on"),
  undo: () => sendOnce("undo"),
  refuse: (reason) => toast(/[.!?]$/.test(reason) ? reason : `${reason}.`),
  cancel: () => change({ chooser: new Chooser(page.options) }),
  take(holder) {
    change({ spentStamp: page.stamp });
    become({ holder });
  },
  lookAtNow: () => become({ frame: null }),
  newGame: () => newGame(page),
  followFile: () => send("follow"),
  showMistakes: () => change({ isAside: false }),
  setAutomatic: (isAutomatic) => change({ isAutomatic }),
  async hint() {
    const { stamp } = page;
    toast("Thinking…");
    const hint = await send("hint", { stamp });
    if (!hint || page.stamp !== stamp) return;
    toast(`Try \`${hint.text}\`.`);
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
  const { chooser, hint, isAutomatic, isConnected, isAside } = local;
  const isNow = frame === last_frame;
  const faults = [mistakes, failure];
  document.title = byId("name").textContent = rules.name;
  redraw(byId("sitting"), [looks, page.players], sitting);
  redraw(
    byId("spread"),
    [looks, page.edition, frame, scene, page.seat, page.players, options],
    () => {
      hideTip();
      return spread(page);
    },
  );
  const trayData = [
    looks,
    page.stamp,
    isNow,
    page.handover,
    page.snag,
    failure,
    chooser.clicks,
    hint,
    isAutomatic,
  ];
  redraw(byId("tray"), trayData, () => tray(page, act, local));
  paint(chooser, hint);
  redraw(byId("notices"), [page.snag, page.has_own_rules, faults, isConnected, isAside], () =>
    notices(page, act, local),
  );
  byId("diagnostics").hidden = isAside || !faults.flat().length;
  redraw(byId("diagnostics"), faults, () => diagnostics(page, () => change({ isAside: true })));
  redraw(byId("reference"), looks, () => reference(rules));
  showLog(page);
  showTuning(page);

  byId("undo").disabled = !page.may_undo || !isNow;
  byId("hint").disabled = !options;
  Object.assign(byId("frame"), { max: last_frame, value: visitor.frame ?? last_frame });
  fill(byId("frame-number"), `${frame} / ${last_frame}`);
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
  if (page && differs("edition", "news") && next.news) toast(next.news);
  // Once the screen is offered to another, nobody sees a hand again without asking for it.
  if (next.handover != null) visitor.holder = null;
  if (page && differs("edition") && visitor.frame != null) act.lookAtNow();
  page = next;
  draw();
}

function click(event) {
  const element = event.target.closest("[data-keys]");
  if (!element || !page.options || local.spentStamp) return;
  const { move, reason } = local.chooser.click(keysOf(element));
  if (move) act.play(move);
  if (reason) act.refuse(reason);
  draw();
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
  load: loadGame,
};
for (const [id, action] of Object.entries(buttons))
  byId(id).addEventListener("click", () => page && action());
byId("frame").addEventListener("input", ({ target }) =>
  become({ frame: target.value === target.max ? null : target.valueAsNumber }),
);
document.addEventListener("click", click);
document.addEventListener("keydown", press);
watchTabs();
watchForTips();
follow(show, (isConnected) => isConnected !== local.isConnected && change({ isConnected }));

// The dialogs for a new game, for saving and for loading.

import { listSaves, send } from "./connection.js";
import { shield } from "./doubles.js";
import { h, listed } from "./dom.js";
import { token } from "./pieces.js";

const KINDS = {
  human: "A person",
  easy: "Easy opponent",
  fair: "Fair opponent",
  hard: "Hard opponent",
  random: "Bot: random",
  greedy: "Bot: greedy",
  "mcts:200": "Bot: quick search",
  mcts: "Bot: full search",
  trained: "Bot: trained",
  "trained:200": "Bot: trained, with search",
};

const dialog = () => document.querySelector("dialog");

function open(title, body, ...buttons) {
  const close = h("button.quiet", { onclick: () => dialog().close() }, "Close");
  const heading = h("h2", { id: "dialog-title" }, title);
  dialog().replaceChildren(h("div", null, heading, body, h("div.buttons", null, close, buttons)));
  dialog().setAttribute("aria-labelledby", "dialog-title");
  if (!dialog().open) dialog().showModal();
  else dialog().querySelector("select")?.focus();
}

async function submit(action, data) {
  const keep = dialog().querySelector("#keep")?.checked;
  dialog().close();
  shield();
  await send(action, { ...data, keep });
}

const keeping = (page) =>
  page.last_frame > 0 &&
  h(
    "label.row",
    null,
    h("input", { type: "checkbox", id: "keep", checked: page.is_worth_keeping }),
    h("span", null, "Keep the game that is on the table in a file"),
  );

/** Asks first, if another person's choices would go too. */
export function undoMove(page, undo) {
  const names = page.undo_erases.map((seat) => page.rules.players[seat].name);
  if (!names.length) return undo();
  const text = `Whatever ${listed(names)} chose after your last move goes with it, and they are told.`;
  const onclick = () => {
    dialog().close();
    undo();
  };
  open("Take back your move?", h("p", null, text), h("button.primary", { onclick }, "Take it back"));
}

function select(label, choices, value, onchange) {
  const options = Object.entries(choices).map(([key, text]) =>
    h("option", { value: key, selected: key === String(value) }, text),
  );
  return h(
    "select",
    { "aria-label": label, "data-focus": label, onchange: (event) => onchange(event.target.value) },
    options,
  );
}

export function newGame(page, players = [...page.players]) {
  const { rules } = page;
  const resize = (count) =>
    newGame(
      page,
      Array.from({ length: count }, (_, seat) => players[seat] ?? "mcts"),
    );
  const counts = Object.fromEntries(rules.seat_counts.map((count) => [count, `${count} seats`]));
  const rows = players.map((player, seat) => {
    const name = rules.players[seat]?.name ?? `Seat ${seat + 1}`;
    const strategies = rules.strategies.map((one) => [one, `Strategy: ${one}`]);
    const choices = { [player]: `Bot: ${player}`, ...KINDS, ...Object.fromEntries(strategies) };
    return h(
      "label.row",
      null,
      seat < rules.players.length && token(rules, seat),
      h("span", null, name),
      select(name, choices, player, (kind) => (players[seat] = kind)),
    );
  });
  const body = [
    rules.seat_counts.length > 1 &&
      h(
        "label.row",
        null,
        h("span", null, "Players"),
        select("Players", counts, players.length, resize),
      ),
    rows,
    h("p.note", null, "Easy, fair and hard opponents first teach themselves the game."),
    keeping(page),
  ];
  open(
    "New game",
    body,
    h("button.primary", { onclick: () => submit("new", { players }) }, "Start"),
  );
}

export async function saveGame(page) {
  const answer = await send("save");
  if (!answer) return;
  const body = [
    h("p", null, "The game is saved in ", h("code", null, answer.path), "."),
    !page.may_download &&
      h("p.note", null, "It has secrets, so it can be downloaded once it is over."),
  ];
  open(
    "Saved",
    body,
    page.may_download && h("a.primary", { href: "/api/download", download: true }, "Download"),
  );
}

function saveRow({ name, moves, seconds }) {
  const when = new Date(1000 * seconds).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const length = moves == null ? "damaged" : `${moves} move${moves === 1 ? "" : "s"}`;
  const button = h("button", { onclick: () => submit("load", { name }) }, name);
  return h("li", null, button, h("small", null, `${length} · ${when}`));
}

export async function loadGame(page) {
  const saves = (await listSaves()).map(saveRow);
  const upload = async ({ target }) => submit("load", { text: await target.files[0].text() });
  open("Load a game", [
    saves.length
      ? h("ul.saves", null, saves)
      : h("p.note", null, "No game has been saved in this folder yet."),
    h(
      "label.row",
      null,
      h("span", null, "From a file"),
      h("input", { type: "file", onchange: upload }),
    ),
    keeping(page),
  ]);
}

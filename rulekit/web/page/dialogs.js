// The dialogs for a new game, for saving and for loading.

import { listSaves, send } from "./connection.js";
import { fill, h } from "./dom.js";
import { token } from "./pieces.js";

const KINDS = {
  human: "A person",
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
  fill(
    dialog(),
    h("h2", { id: "dialog-title" }, title),
    body,
    h("div.buttons", null, close, buttons),
  );
  dialog().setAttribute("aria-labelledby", "dialog-title");
  if (!dialog().open) dialog().showModal();
}

async function submit(action, data) {
  dialog().close();
  await send(action, data);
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
    !page.scene.view.result &&
      page.last_frame > 0 &&
      h("p.note", null, "This clears the game on the table. Save it first to keep it."),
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

export async function loadGame() {
  const saves = (await listSaves()).map((name) =>
    h("li", null, h("button", { onclick: () => submit("load", { name }) }, name)),
  );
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
  ]);
}

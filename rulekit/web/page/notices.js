// What is laid over the table when the rule file changes, or is wrong.

import { h, withCode } from "./dom.js";

function diagnostic({ file, line, column, severity, code, message, fix, source }) {
  return h(
    "li",
    null,
    h("p.where", null, `${file}:${line}:${column}: `, h("b", null, `${severity}[${code}]`)),
    h("p", null, withCode(message)),
    source &&
      h("pre", null, source.slice(0, column - 1), h("mark", null, source.slice(column - 1))),
    fix && h("p.fix", null, withCode(fix)),
  );
}

export function diagnostics({ mistakes, failure, snag }, putAside) {
  const [title, text] = mistakes.length
    ? [
        "The rule file has a mistake",
        "Nothing is lost: the table keeps the last rules that worked until you save again.",
      ]
    : [
        snag ? "The new rules go wrong on a move already made" : "The rules went wrong in play",
        "The game stands as it was before the move. Mend the file and save it, and play goes on.",
      ];
  return [
    h("div.heading", null, h("h2", null, title), h("button", { onclick: putAside }, "Put aside")),
    h("p", null, text),
    h("ul", null, (mistakes.length ? mistakes : failure).map(diagnostic)),
  ];
}

const notice = (name, text, ...buttons) =>
  h(
    "p.notice",
    { "data-notice": name, "data-focus": name },
    h("span", null, withCode(text)),
    buttons.map(([label, onclick]) => h("button", { onclick, "data-focus": label }, label)),
  );

function training(percent) {
  const element = notice("training", "A bot is teaching itself these rules, once. It takes about half a minute.");
  element.append(h("progress", { value: percent, max: 100, "aria-label": "Training" }), `${percent}%`);
  return element;
}

export function notices(page, act, { isConnected, isAside, kept }) {
  const isFaulty = page.mistakes.length + page.failure.length > 0;
  return [
    !isConnected && notice("connection", "The table is not answering. This page will keep trying."),
    isFaulty &&
      isAside &&
      notice("mistake", "The rules have a mistake.", ["Show it", act.showMistakes]),
    page.snag &&
      notice(
        "snag",
        `${page.snag} If you play on, the whole game is first kept in a file.`,
        ["Keep the old rules", act.keepRules],
        ["Play on from here", act.goOn],
      ),
    page.has_own_rules &&
      notice("saved", "This game keeps the rules that it was played by.", [
        "Use the file's",
        act.followFile,
      ]),
    page.notice && notice("undone", page.notice),
    kept && notice("kept", kept, ["Close", act.dismiss]),
    page.training != null && training(page.training),
  ];
}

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

export function diagnostics({ mistakes, failure }, putAside) {
  const [title, text] = mistakes.length
    ? [
        "The rule file has a mistake",
        "Nothing is lost: the table keeps the last rules that worked until you save again.",
      ]
    : [
        "The rules went wrong in play",
        "The game stands as it was before the move. Mend the file and save it, and play goes on.",
      ];
  return [
    h("div.heading", null, h("h2", null, title), h("button", { onclick: putAside }, "Put aside")),
    h("p", null, text),
    h("ul", null, (mistakes.length ? mistakes : failure).map(diagnostic)),
  ];
}

const notice = (name, text, label, onclick) =>
  h(
    "p.notice",
    { "data-notice": name },
    h("span", null, withCode(text)),
    label && h("button", { onclick }, label),
  );

export function notices(page, act, { isConnected, isAside }) {
  const isFaulty = page.mistakes.length + page.failure.length > 0;
  return [
    !isConnected && notice("connection", "The table is not answering. This page will keep trying."),
    isFaulty &&
      isAside &&
      notice("mistake", "The rules have a mistake.", "Show it", act.showMistakes),
    page.snag &&
      notice(
        "snag",
        `${page.snag} The later moves are kept until you play on.`,
        "Play on from here",
        act.goOn,
      ),
    page.has_own_rules &&
      notice(
        "saved",
        "This game keeps the rules that it was saved with.",
        "Use the file's",
        act.followFile,
      ),
  ];
}

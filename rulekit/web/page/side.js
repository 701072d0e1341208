// The paper beside the table: its tabs, the log, and the rules in words.

import { byId, capital, h, words } from "./dom.js";
import { entryText, sample, stone, token } from "./pieces.js";

let told = [];

export function watchTabs() {
  const tabs = [...document.querySelectorAll("[role=tab]")];
  const choose = (chosen) => {
    for (const tab of tabs) {
      tab.setAttribute("aria-selected", tab === chosen);
      byId(tab.getAttribute("aria-controls")).hidden = tab !== chosen;
    }
    byId("log").scrollTop = byId("log").scrollHeight;
  };
  for (const tab of tabs) tab.addEventListener("click", () => choose(tab));
}

function logLine(rules, { kind, text, seat }) {
  const isMove = kind === "move";
  return h("li", { "data-kind": kind }, isMove && token(rules, seat), isMove ? words(text) : text);
}

/** Only new lines are added, so that a screen reader says only those. */
export function showLog({ rules, looks, scene }) {
  const [panel, list] = [byId("log"), byId("log").firstElementChild];
  const keys = scene.log.map((line) => looks + line.text);
  let same = 0;
  while (same < keys.length && keys[same] === told[same]) same += 1;
  if (same === keys.length && same === told.length) return;
  while (list.children.length > same) list.lastElementChild.remove();
  for (const line of scene.log.slice(same)) list.append(logLine(rules, line));
  told = keys;
  panel.scrollTop = panel.scrollHeight;
}

function glossary(title, items) {
  const rows = items.map((item) =>
    h("p", null, h("b", null, `${capital(words(item.title))}. `), item.text),
  );
  return rows.length > 0 && [h("h2", null, title), rows];
}

function entryRow(rules, kind) {
  const { title, faces } = rules.entries[kind];
  const differs = (face, index) =>
    !index || JSON.stringify(face) !== JSON.stringify(faces[index - 1]);
  const levels = faces.map(
    (face, index) =>
      differs(face, index) && [
        index > 0 && h("h4", null, `Level ${index + 1}`),
        entryText(rules, kind, index + 1),
      ],
  );
  return h(
    "div.entry",
    null,
    stone(rules, sample(kind)),
    h("div", null, h("h3", null, title), levels),
  );
}

export function reference(rules) {
  const catalogs = new Map();
  for (const [kind, { catalog }] of Object.entries(rules.entries)) {
    catalogs.set(catalog, [...(catalogs.get(catalog) ?? []), kind]);
  }
  return [
    rules.text && h("p.lead", null, rules.text),
    glossary("Moves", rules.moves),
    glossary("Rules", rules.rules),
    glossary("Endings", rules.endings),
    glossary(
      "Statuses",
      Object.entries(rules.statuses).map(([title, text]) => ({ title, text })),
    ),
    [...catalogs].map(([catalog, kinds]) => [
      h("h2", null, capital(words(catalog))),
      kinds.map((kind) => entryRow(rules, kind)),
    ]),
  ];
}

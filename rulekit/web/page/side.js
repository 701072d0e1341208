// The paper beside the table: its tabs, the log, and the rules in words.

import { byId, h, words } from "./dom.js";
import { entryText, sample, shapeAndNote, stone, token } from "./pieces.js";

let told = [];
let toldFrom = 0;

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
  const [panel, list] = [byId("log"), byId("log").querySelector("ol")];
  const keys = scene.log.map((line) => looks + line.text);
  const dropped = scene.log_start - toldFrom;
  const known = dropped < 0 ? [] : told.slice(dropped);
  byId("earlier").hidden = !scene.log_start;
  let same = 0;
  while (same < keys.length && keys[same] === known[same]) same += 1;
  if (!dropped && same === keys.length && same === known.length) return;
  for (const line of [...list.children].slice(0, Math.max(dropped, 0))) line.remove();
  while (list.children.length > same) list.lastElementChild.remove();
  for (const line of scene.log.slice(same)) list.append(logLine(rules, line));
  const isSameEnd = dropped < 0 && scene.log_start + keys.length === toldFrom + told.length;
  [told, toldFrom] = [keys, scene.log_start];
  if (isSameEnd) list.children[-dropped]?.scrollIntoView({ block: "nearest" });
  else panel.scrollTop = panel.scrollHeight;
}

const section = (rules, { title, topics }) => [
  h("h2", null, title),
  topics.map((topic) =>
    h(
      "p",
      null,
      h("b", null, `${topic.title}. `),
      topic.text,
      topic.drawing && shapeAndNote(rules, topic.drawing),
      topic.note && h("span.note", null, ` ${topic.note}`),
      topic.refusals.length > 0 && h("span.note", null, ` May be refused: ${topic.refusals.join("; ")}.`),
    ),
  ),
];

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

export const reference = (rules) => [
  rules.text && h("p.lead", null, rules.text),
  rules.sections.map((one) => section(rules, one)),
  rules.catalogs.map(({ title, entries }) => [
    h("h2", null, title),
    entries.map((kind) => entryRow(rules, kind)),
  ]),
];

// The slider through the game, and over it each seat's chances once the game is finished.

import { tones } from "./colors.js";
import { byId, fill, h, redraw } from "./dom.js";
import { token } from "./pieces.js";
import { withTip } from "./tips.js";

const MOST_POINTS = 400;

/** A band for each seat, as high as its share. A shared chance is one band. */
function bands(rules, shares) {
  const isShared = shares.every((row) => row.every((one) => one === row[0]));
  const every = Math.ceil(shares.length / MOST_POINTS);
  const seats = isShared ? [0] : [...rules.players.keys()].reverse();
  return seats.map((seat) => {
    const points = shares.flatMap((row, at) => {
      const top = row.slice(0, seat + 1).reduce((sum, one) => sum + one);
      const isKept = at % every === 0 || at === shares.length - 1;
      return isKept ? `${(100 * at) / (shares.length - 1)}% ${100 - 100 * top}%` : [];
    });
    const shape = `polygon(0 100%, ${points.join(",")}, 100% 100%)`;
    return h("span.band", { ...tones(rules.players[seat].color), "--shape": shape });
  });
}

function chart({ rules, chances, frame, last_frame }, act) {
  const along = (at) => `${(100 * at) / last_frame}%`;
  const turns = chances.turns.map((turn) => {
    const attributes = { "--at": along(turn.frame), "aria-label": turn.text };
    const mark = h("button.turn", { ...attributes, onclick: () => act.lookAt(turn.frame) });
    return withTip(mark, () => h("p", null, turn.text));
  });
  const figures = chances.shares[frame].map((share, seat) =>
    h(
      "li",
      { title: rules.players[seat].name },
      token(rules, seat),
      `${Math.round(100 * share)}%`,
    ),
  );
  return [
    h("span.name", null, "Chances"),
    h("div.chart", null, bands(rules, chances.shares), h("i", { "--at": along(frame) }), turns),
    h("ul.figures", { "aria-label": "Chances" }, figures),
  ];
}

export function showTimeline(page, act, wanted) {
  const { looks, chances, frame, last_frame } = page;
  Object.assign(byId("frame"), { max: last_frame, value: wanted ?? last_frame });
  fill(byId("frame-number"), `${frame} / ${last_frame}`);
  redraw(byId("chances"), [looks, chances, frame], () => chances && chart(page, act));
}

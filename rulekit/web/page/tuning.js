// The parameters as controls, and how the game plays with them beside the file's own.

import { send } from "./connection.js";
import { byId, capital, fill, h, redraw, toast, withCode, words } from "./dom.js";

const [controls, results] = [h("div"), h("div.results", { "aria-live": "off" })];
let values = {};

const attempt = () => send("try", { values });

function control({ name, value, low, high, step, text }) {
  const isFlag = typeof value === "boolean";
  const now = values[name] ?? value;
  const hasRange = low != null && high != null;
  const read = (input) => (isFlag ? input.checked : input.valueAsNumber);
  const shown = (tried) => [
    tried !== value && !isFlag && h("s", null, value),
    " ",
    hasRange ? tried : tried !== value && "changed",
  ];
  const input = h("input", {
    "data-focus": name,
    "data-parameter": name,
    oninput: ({ target }) => fill(target.previousElementSibling, shown(read(target))),
    onchange: ({ target }) => {
      if (Number.isNaN(read(target))) return;
      values = { ...values, [name]: read(target) };
      attempt();
    },
    ...(isFlag
      ? { type: "checkbox", checked: now }
      : {
          type: hasRange ? "range" : "number",
          min: hasRange && Math.min(low, value),
          max: hasRange && Math.max(high, value),
          step,
          value: now,
        }),
  });
  return h(
    "label.parameter",
    null,
    h("span", null, capital(words(name.replace(".", " for ")))),
    h("output", null, shown(now)),
    input,
    text && h("small", null, text),
  );
}

const figure = (value, isShare) => (isShare ? `${(100 * value).toFixed(0)}%` : value.toFixed(1));

function metric({ name, is_share, sides, changed }, base) {
  const most = is_share ? 1 : 1.15 * Math.max(1, ...sides.map((side) => side.high));
  const share = (value) => `${(100 * Math.max(0, value)) / most}%`;
  const rows = sides.map(({ mean, low, high }, index) =>
    h(
      "div.interval",
      { class: [index > 0 && "tried"] },
      h("span", null, index ? "Yours" : base),
      h("span.scale", { "--low": share(low), "--high": share(high), "--mean": share(mean) }),
      h(
        "span",
        null,
        h("b", null, figure(mean, is_share)),
        h("small", null, ` ${figure(low, is_share)}–${figure(high, is_share)}`),
      ),
    ),
  );
  return h(
    "div.metric",
    null,
    h("h3", null, capital(name), changed && h("span.badge", null, "changed")),
    rows,
  );
}

async function write() {
  if (await send("write", { values })) toast("The values are written to the file.");
}

function report({ values: tried, games, most_games, is_done, metrics, problem, overrides }) {
  const base = overrides.length ? `the table, with \`--set ${overrides.join(" ")}\`` : "the file as it is";
  if (!Object.keys(tried).length) {
    return h(
      "p.note",
      null,
      withCode(`Move a control, and bots will play the change against ${base}.`),
    );
  }
  const reset = () => {
    values = {};
    attempt();
  };
  const progress = games
    ? `${games} games of each${is_done ? "" : " so far"}, with 95% intervals.`
    : "Setting up the games…";
  return [
    problem
      ? h("p.problem", null, withCode(problem))
      : [
          h("p.note", { "data-games": games }, progress),
          !is_done && h("progress", { value: games, max: most_games }),
        ],
    metrics.map((one) => metric(one, overrides.length ? "Table" : "File")),
    h(
      "div.buttons",
      null,
      h("button.quiet", { onclick: reset, "data-focus": "reset" }, "Reset"),
      h(
        "button.primary",
        { onclick: write, "data-focus": "write", disabled: Boolean(problem) },
        "Write to the file",
      ),
    ),
  ];
}

export function showTuning({ tuning }) {
  const { parameters, ...trial } = tuning;
  if (!controls.isConnected) fill(byId("tuning"), controls, results);
  redraw(controls, [parameters, trial.values], () => {
    values = trial.values;
    return parameters.length
      ? parameters.map(control)
      : h("p.note", null, withCode("This game has no `params`."));
  });
  redraw(results, [trial, parameters.length], () => parameters.length > 0 && report(trial));
}

// Talks to the server. The page keeps no game of its own, so a reload loses nothing.

import { toast } from "./dom.js";

const RETRY_MS = 700;

/** Which page this is: a seat's own tab, who holds a shared screen, and the slider's frame. */
export const visitor = {
  seat: new URLSearchParams(location.search).get("seat")?.match(/^\d$/)?.[0],
  holder: null,
  frame: null,
  lines: 200, // of the log, from its end
};

let asking = new AbortController();

function address(path, more = {}) {
  const given = Object.entries({ ...visitor, ...more }).filter(([, value]) => value != null);
  return `/api/${path}?${new URLSearchParams(given)}`;
}

export function become(changes) {
  Object.assign(visitor, changes);
  asking.abort();
}

/** Calls `show` with the table whenever it changes, and `connected` with whether it answers. */
export async function follow(show, connected) {
  let version, looks, rules;
  // A browser keeps few connections to one server, so tabs that are out of sight hold none.
  document.addEventListener("visibilitychange", () => asking.abort());
  for (;;) {
    while (document.hidden) {
      await new Promise((wake) =>
        document.addEventListener("visibilitychange", wake, { once: true }),
      );
    }
    asking = new AbortController();
    let page;
    try {
      const response = await fetch(address("table", { version, looks }), { signal: asking.signal });
      if (response.status === 204) continue;
      if (!response.ok) throw new Error(response.statusText);
      page = await response.json();
    } catch {
      if (asking.signal.aborted) continue;
      connected(false);
      version = null;
      await new Promise((wake) => setTimeout(wake, RETRY_MS));
      continue;
    }
    ({ version, looks } = page);
    rules = page.rules ?? rules;
    connected(true);
    show({ ...page, rules });
  }
}

/** The answer; or null, once the person has been told why not. */
export async function send(action, data = {}) {
  try {
    const response = await fetch(address(action), {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(data),
    });
    const answer = await response.json();
    if (response.ok) return answer;
    toast(answer.refused);
  } catch {
    toast("The table did not answer. Is `rulekit play` still running?");
  }
  return null;
}

export const listSaves = () =>
  fetch(address("saves", { details: 1 }))
    .then((response) => response.json())
    .catch(() => []);

// Keeps the second half of a double click from landing on whatever the first half brought up.

import { h } from "./dom.js";

const DOUBLE_MS = 500; // the usual setting of Windows and macOS

let last = null;
let shieldedAt; // the time of the last click that was covered

/** Covers the spot that was just clicked, for as long as another click there would be a double. */
export function shield() {
  shieldedAt = last?.timeStamp;
  if (!last?.detail || performance.now() - last.timeStamp > DOUBLE_MS) return; // it was a key
  const cover = h("div.shield", {
    class: [last.pointerType === "touch" && "wide"],
    "--x": `${last.clientX}px`,
    "--y": `${last.clientY}px`,
  });
  cover.onmousedown = (event) => event.preventDefault();
  document.body.append(cover);
  setTimeout(() => cover.remove(), DOUBLE_MS);
}

/** Calls back once a click can no longer be the end of one that began before now. */
export const afterDoubles = (callback) => setTimeout(callback, DOUBLE_MS);

export function watchForDoubles() {
  const hear = (event) => {
    // A busy page may take the cover away before it hears of a click that was made in time.
    if (event.detail > 1 && event.timeStamp - shieldedAt < DOUBLE_MS) event.stopPropagation();
    else last = event;
  };
  document.addEventListener("click", hear, true);
  // A key that is held down would press each button that comes up under it.
  document.addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault();
  });
}

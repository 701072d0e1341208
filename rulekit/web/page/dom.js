// Builds elements. Text only ever goes in as text, so nothing in a rule file can become markup.

export const byId = (id) => document.getElementById(id);

/** `h("p.note", {title: "x", onclick, "--size": 3}, "text", child)`. Empty children are skipped. */
export function h(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (value === false || value == null) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (name === "class") element.classList.add(...value.filter(Boolean));
    else element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

const present = (children) => children.flat(Infinity).filter((one) => one || one === 0);

/** Replaces what an element holds, and keeps the keyboard on the same thing. */
export function fill(element, ...children) {
  const active = element.contains(document.activeElement) ? document.activeElement : null;
  element.replaceChildren(...present(children));
  if (!active) return;
  const controls = [...element.querySelectorAll("button:enabled, [tabindex], input")];
  const name = active.dataset.focus;
  const same = name && controls.find((one) => one.dataset.focus === name);
  (same || controls[0])?.focus({ preventScroll: true });
}

const drawn = new WeakMap();

/** Fills an element, unless it was last drawn from the same data. */
export function redraw(element, data, draw) {
  const key = JSON.stringify(data);
  if (drawn.get(element) === key) return;
  drawn.set(element, key);
  fill(element, draw());
}

export const words = (name) => String(name).replaceAll("_", " ");
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** Text in which `backquotes` mark code. */
export const withCode = (text) =>
  text.split("`").map((part, index) => (index % 2 ? h("code", null, part) : part));

const addresses = new Map();
const MOST_ADDRESSES = 400;

/** An address for an SVG. A browser runs no script in one that it shows as an image. */
export function svgAddress(svg) {
  const address =
    addresses.get(svg) ?? URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  addresses.delete(svg);
  addresses.set(svg, address);
  if (addresses.size > MOST_ADDRESSES) {
    const [oldest] = addresses;
    addresses.delete(oldest[0]);
    URL.revokeObjectURL(oldest[1]);
  }
  return address;
}

let toastTimer;

export function toast(text) {
  const element = byId("toast");
  fill(element, withCode(text));
  element.classList.add("up");
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => element.classList.remove("up"), 2500 + 45 * text.length);
}

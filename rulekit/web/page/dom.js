// Builds elements. Text only ever goes in as text, so nothing in a rule file can become markup.

export const byId = (id) => document.getElementById(id);

const DRAWING_TAGS = new Set(["svg", "path", "circle"]);

/** `h("p.note", {title: "x", onclick, "--size": 3}, "text", child)`. Empty children are skipped. */
export function h(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = DRAWING_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (value === false || value == null) continue;
    if (name.startsWith("on")) element[name] = value;
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (name === "class") element.classList.add(...value.filter(Boolean));
    else element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

const present = (children) => children.flat(Infinity).filter((one) => one || one === 0);

const CARRIED = ["onclick", "onchange", "oninput", "onkeydown", "ontoggle", "tip"];
const identity = (node) => `${node.nodeName} ${node.classList?.[0]} ${node.dataset?.focus}`;

function update(old, fresh) {
  if (old.nodeType === Node.TEXT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  const isNewValue = ["value", "checked"].some(
    (name) => old.getAttribute(name) !== fresh.getAttribute(name),
  );
  for (const { name } of [...old.attributes]) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) === value) continue;
    if (name === "style") old.style.cssText = fresh.style.cssText;
    else old.setAttribute(name, value);
  }
  for (const name of CARRIED) old[name] = fresh[name];
  const isBeingTyped = old === document.activeElement && old.type === "number";
  if (old.nodeName === "INPUT" && isNewValue && !isBeingTyped)
    Object.assign(old, { value: fresh.value, checked: fresh.checked });
  patch(old, [...fresh.childNodes]);
}

/** Changes only what differs, so that a held press, a typed value and a scroll all last. */
function patch(element, children) {
  const spare = new Map();
  for (const old of element.childNodes) {
    spare.set(identity(old), [...(spare.get(identity(old)) ?? []), old]);
  }
  const wanted = children.map((fresh) => {
    const old = spare.get(identity(fresh))?.shift();
    if (old) update(old, fresh);
    return old ?? fresh;
  });
  for (const old of [...spare.values()].flat()) old.remove();
  wanted.forEach((node, index) => {
    const there = element.childNodes[index];
    if (there !== node) element.insertBefore(node, there ?? null);
  });
}

/** Makes an element hold these. If the keyboard's control has gone, it moves to the first. */
export function fill(element, ...children) {
  const active = element.contains(document.activeElement) ? document.activeElement : null;
  patch(element, [...h("div", null, children).childNodes]);
  if (!active || active === document.activeElement) return;
  const next = active.isConnected ? active : element.querySelector("button:enabled, [tabindex], input");
  next?.focus({ preventScroll: true });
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
export const listed = (items, type) => new Intl.ListFormat("en", { type }).format(items);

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

/** With no text, it takes down what is up. */
export function toast(text = "") {
  const element = byId("toast");
  fill(element, withCode(text));
  element.classList.toggle("up", Boolean(text));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => element.classList.remove("up"), 2500 + 45 * text.length);
}

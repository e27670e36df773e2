// Drawing. A screen describes itself with `h`, and the document is patched to match. An element
// that stays is never rebuilt, so it keeps its focus, caret and scroll. A string is always text.

const SVG = "http://www.w3.org/2000/svg";
const NOTHING = { props: {}, children: new Map() };

let root, describe, newcomer, revealed;
let drawn = new Map();
let due = false;

/**
 * `name` is a tag with its classes, as "button.primary". Besides attributes and `on…` handlers,
 * `props` may hold `key` (its identity among its siblings, in place of its position), `marks`
 * (classes, each on or off), and what to do on appearing: `grab` the focus, or `reveal` its top.
 */
export function h(name, props, ...children) {
  const [tag, ...classes] = name.split(".");
  const { key, grab, reveal, marks = {}, ...rest } = props ?? {};
  classes.push(...Object.keys(marks).filter((mark) => marks[mark]));
  rest.class = classes.join(" ") || null;
  return { name, tag, key, grab, reveal, props: rest, children: keyed(children) };
}

function keyed(children, path = "", found = new Map()) {
  children.forEach((child, index) => {
    const place = `${path}/${index}`;
    if (Array.isArray(child)) keyed(child, place, found);
    else if (child?.tag) found.set(child.key ?? place, child);
    else if (child || child === 0) found.set(place, { name: "#text", text: String(child) });
  });
  return found;
}

export function mount(element, description) {
  [root, describe] = [element, description];
  redraw();
}

export function redraw() {
  if (!due) queueMicrotask(draw);
  due = true;
}

function draw() {
  due = false;
  const [before, focused] = [drawn, document.activeElement];
  drawn = keyed([describe()]);
  newcomer = revealed = null;
  patchChildren(root, before, drawn);
  if (revealed) bringDown(revealed);
  const typing = focused?.matches("input[type=text]");
  if (newcomer && !(typing && focused.isConnected)) newcomer.focus();
  else if (focused && !focused.isConnected) {
    // Keys that were meant for a field which has just gone must not press a button.
    const next = !typing && root.querySelector("[data-next]");
    (next || root.querySelector("[data-anchor]"))?.focus({ preventScroll: true });
  }
}

/** On a phone, what replaces a long slate can begin above the screen. */
function bringDown(node) {
  const top = parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop);
  if (node.getBoundingClientRect().top < top) node.scrollIntoView();
}

function patchChildren(parent, before, after) {
  for (const [key, old] of before) {
    if (after.get(key)?.name !== old.name) old.node.remove();
  }
  let next = parent.firstChild;
  for (const [key, child] of after) {
    const old = before.get(key)?.name === child.name ? before.get(key) : NOTHING;
    child.node = old.node ?? create(child, parent);
    if (child.tag) patch(child, old);
    else if (child.text !== old.text) child.node.data = child.text;
    if (child.node === next) next = next.nextSibling;
    else parent.insertBefore(child.node, next);
  }
}

function create({ tag, grab, reveal }, parent) {
  if (!tag) return document.createTextNode("");
  const inPicture = tag === "svg" || parent.namespaceURI === SVG;
  const node = inPicture ? document.createElementNS(SVG, tag) : document.createElement(tag);
  if (grab) newcomer ??= node;
  if (reveal) revealed ??= node;
  return node;
}

function patch({ node, props, children }, old) {
  patchChildren(node, old.children, children);
  for (const name of Object.keys({ ...old.props, ...props })) {
    const value = props[name];
    if (name.startsWith("on") || name === "value" || name === "checked") {
      if (node[name] !== value) node[name] = value;
    } else if (value !== old.props[name]) setAttribute(node, name, value);
  }
}

function setAttribute(node, name, value) {
  const isFlag = typeof value === "boolean" && !name.startsWith("aria-");
  if (isFlag) node.toggleAttribute(name, value);
  else if (value == null) node.removeAttribute(name);
  else node.setAttribute(name, value);
}

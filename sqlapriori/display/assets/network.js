// Draws rules, or itemsets, as links between the names of their items.

const MOST_LINKS = 16;
const MOST_BOXES = 22;
const MOST_LOOPS = 2;
const LINE_HEIGHT = 13;

function shape(tag, attributes, ...children) {
  const made = document.createElementNS(document.querySelector("svg").namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** A rule is one arrow between its two sides. An itemset links its single items. */
const ends = (row) => (row.sides.length === 2 ? row.sides : row.items.map((item) => [item]));

/** All the rows if they are few. Else the first to bring in each item, which leaves no room for a hairball. */
function chooseLinks(rows) {
  const linking = rows.filter((row) => row.items.length > 1);
  if (linking.length <= MOST_LINKS / 2) return linking;
  const [chosen, seen] = [[], new Set()];
  let [loops, boxes] = [0, 0];
  for (const row of linking) {
    if (chosen.length === MOST_LINKS || boxes >= MOST_BOXES) break;
    const known = row.items.filter((item) => seen.has(item)).length;
    const closed = ends(row).length > 2 ? Math.max(known - 1, 0) : 0;
    if (known === row.items.length || loops + closed > MOST_LOOPS) continue;
    chosen.push(row);
    loops += closed;
    boxes += ends(row).filter((end) => end.some((item) => !seen.has(item))).length;
    for (const item of row.items) seen.add(item);
  }
  return chosen;
}

function wrapped(name, most) {
  const lines = [];
  for (const word of name.match(/\S{1,20}/gu) ?? [""]) {
    if (lines.length && lines.at(-1).length + word.length < 18) lines.push(`${lines.pop()} ${word}`);
    else lines.push(word);
  }
  return lines.length > most ? [...lines.slice(0, most - 1), `\u2026${lines.at(-1)}`] : lines;
}

function nameBox(members, ruler) {
  const names = members.map(({ name }) => name);
  if (names.length > 4) names.splice(3, names.length, `${names.length - 3} more`);
  const lines = names.flatMap((name, place) => wrapped(place ? `+ ${name}` : name, names.length > 2 ? 2 : 3));
  const width = Math.max(...lines.map((line) => ruler.measureText(line).width)) + 14;
  return { members, lines, width, height: lines.length * LINE_HEIGHT + 8 };
}

/** Where the line from the middle of a box towards another leaves it. */
function rim(box, towards) {
  const [dx, dy] = [towards.x - box.x, towards.y - box.y];
  const margin = box.lines ? 2 : -3;
  const share = Math.min((box.width / 2 + margin) / Math.abs(dx), (box.height / 2 + margin) / Math.abs(dy));
  return { x: box.x + dx * share, y: box.y + dy * share };
}

function stroke(from, to, pointed) {
  const [start, tip] = [rim(from, to), rim(to, from)];
  const angle = Math.atan2(tip.y - start.y, tip.x - start.x);
  const back = (length, turn) => [tip.x - length * Math.cos(angle + turn), tip.y - length * Math.sin(angle + turn)];
  const [x2, y2] = back(pointed ? 7 : 0, 0);
  const span = { x1: start.x, y1: start.y, x2, y2 };
  const head = pointed ? [shape("polygon", { points: [tip.x, tip.y, back(10, 0.45), back(10, -0.45)] })] : [];
  return [shape("line", span), shape("line", { ...span, class: "reach" }), ...head];
}

function drawBox(box) {
  const { members, lines, x, y, width, height } = box;
  const outline = shape("rect", { x: x - width / 2, y: y - height / 2, width, height, rx: 6 });
  const top = y - ((lines.length - 1) * LINE_HEIGHT) / 2;
  const words = lines.map((line, place) => shape("text", { x, y: top + place * LINE_HEIGHT }, line));
  const title = shape("title", {}, members.map((item) => item.title).join("\n"));
  return shape("g", { class: box.isThen ? "node then" : "node" }, title, outline, ...words);
}

/** Draws the rows, and gives for each its `link` and its `boxes`, which have a `shape` and `members`. */
function drawNetwork(svg, rows, strength) {
  svg.replaceChildren();
  if (!rows.length) return new Map();

  const ruler = document.createElement("canvas").getContext("2d");
  const { fontSize, fontFamily } = getComputedStyle(svg);
  ruler.font = `${fontSize} ${fontFamily}`;
  const named = new Map();
  const boxOf = (members) => {
    const key = members.map((item) => item.place).join();
    return named.get(key) ?? named.set(key, nameBox(members, ruler)).get(key);
  };
  const routes = rows.map((row) => {
    const boxes = ends(row).map(boxOf);
    boxes[1].isThen ||= row.sides.length === 2;
    const dot = boxes.length > 2 ? { width: 10, height: 10 } : null;
    return { row, boxes, dot, links: dot ? boxes.map((box) => [box, dot]) : [boxes] };
  });
  const everything = [...named.values(), ...routes.flatMap(({ dot }) => dot ?? [])];
  const view = svg.getBoundingClientRect();
  const size = layOut(everything, routes.flatMap(({ links }) => links), view.width / view.height || 1);
  const [width, height] = [Math.max(size.width, view.width / 1.2), Math.max(size.height, view.height / 1.2)];
  svg.setAttribute("viewBox", [(size.width - width) / 2, (size.height - height) / 2, width, height].join(" "));

  const [weakest, strongest] = [Math.min(...rows.map(strength)), Math.max(...rows.map(strength))];
  for (const route of routes) {
    const share = strongest > weakest ? (strength(route.row) - weakest) / (strongest - weakest) : 0.5;
    const style = `color: color-mix(in srgb, var(--strong) ${share * 100}%, var(--weak))`;
    const parts = route.links.flatMap(([from, to]) => stroke(from, to, route.row.sides.length === 2));
    if (route.dot) parts.push(shape("circle", { cx: route.dot.x, cy: route.dot.y, r: 4.5 }));
    svg.append((route.link = shape("g", { class: "link", style, "stroke-width": 1.3 + share * 1.2 }, ...parts)));
  }
  for (const box of named.values()) svg.append((box.shape = drawBox(box)));
  return new Map(routes.map((route) => [route.row, route]));
}

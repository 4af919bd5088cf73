// Draws rules, or itemsets, as links between the names of their items.

const MOST_LINKS = 14;
const LINE_HEIGHT = 13;

function shape(tag, attributes, ...children) {
  const made = document.createElementNS(document.querySelector("svg").namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** A rule links its two sides. An itemset sets its rarest item apart, so that the rest can be a hub. */
function ends(row, rows) {
  if (row.sides.length === 2) return row.sides;
  const uses = (item) => rows.filter((other) => other.items.includes(item)).length;
  const rarest = row.items.reduce((a, b) => (uses(b) < uses(a) ? b : a));
  return [[rarest], row.items.filter((item) => item !== rarest)];
}

/** All the rows if they are few. Else the first to bring in each item, which leaves no room for a hairball. */
function chooseLinks(rows) {
  const linking = rows.filter((row) => row.items.length > 1);
  if (linking.length <= MOST_LINKS / 2) return linking;
  const [chosen, seen] = [[], new Set()];
  for (const row of linking) {
    if (chosen.length === MOST_LINKS) break;
    if (row.items.some((item) => !seen.has(item))) chosen.push(row);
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
  const share = Math.min((box.width / 2 + 2) / Math.abs(dx), (box.height / 2 + 2) / Math.abs(dy));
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
    const boxes = ends(row, rows).map(boxOf);
    boxes[1].isThen ||= row.sides.length === 2;
    return { row, boxes };
  });
  const view = svg.getBoundingClientRect();
  const size = layOut([...named.values()], routes.map(({ boxes }) => boxes), view.width / view.height || 1);
  const [width, height] = [Math.max(size.width, view.width / 1.2), Math.max(size.height, view.height / 1.2)];
  svg.setAttribute("viewBox", [(size.width - width) / 2, (size.height - height) / 2, width, height].join(" "));

  const [weakest, strongest] = [Math.min(...rows.map(strength)), Math.max(...rows.map(strength))];
  for (const route of routes) {
    const share = strongest > weakest ? (strength(route.row) - weakest) / (strongest - weakest) : 0.5;
    const style = `color: color-mix(in srgb, var(--strong) ${share * 100}%, var(--weak))`;
    const parts = stroke(...route.boxes, route.row.sides.length === 2);
    svg.append((route.link = shape("g", { class: "link", style, "stroke-width": 1.3 + share * 1.2 }, ...parts)));
  }
  for (const box of named.values()) svg.append((box.shape = drawBox(box)));
  return new Map(routes.map((route) => [route.row, route]));
}

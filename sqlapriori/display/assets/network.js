// Draws rules, or itemsets, as links between the names of their items.

const MOST_LINKS = 16;
const MOST_NAMES = 26;
const LINE_HEIGHT = 13;

function shape(tag, attributes, ...children) {
  const made = document.createElementNS(document.querySelector("svg").namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** All the rows if they are few. Else the first to bring in each item, which leaves no room for a hairball. */
function chooseLinks(rows) {
  const linking = rows.filter((row) => row.items.length > 1);
  const [chosen, seen] = [[], new Set()];
  for (const row of linking) {
    if (chosen.length === MOST_LINKS || seen.size >= MOST_NAMES) break;
    if (linking.length > MOST_LINKS / 2 && row.items.every((item) => seen.has(item))) continue;
    chosen.push(row);
    for (const item of row.items) seen.add(item);
  }
  return chosen;
}

function nameBox(item, ruler) {
  const lines = [];
  for (const word of item.name.match(/\S{1,20}/gu) ?? [""]) {
    if (lines.length && lines.at(-1).length + word.length < 17) lines.push(`${lines.pop()} ${word}`);
    else lines.push(word);
  }
  if (lines.length > 3) lines.splice(2, lines.length, `${lines[2]}\u2026`);
  const width = Math.max(...lines.map((line) => ruler.measureText(line).width)) + 14;
  return { item, lines, width, height: lines.length * LINE_HEIGHT + 8 };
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
  const ends = { x1: start.x, y1: start.y, x2, y2 };
  const head = pointed ? [shape("polygon", { points: [tip.x, tip.y, back(10, 0.45), back(10, -0.45)] })] : [];
  return [shape("line", ends), shape("line", { ...ends, class: "reach" }), ...head];
}

/** Draws the rows, and gives the shape of each row and of each item. */
function drawNetwork(svg, rows, strength) {
  const shapes = new Map();
  svg.replaceChildren();
  if (!rows.length) return shapes;

  const ruler = document.createElement("canvas").getContext("2d");
  const { fontSize, fontFamily } = getComputedStyle(svg);
  ruler.font = `${fontSize} ${fontFamily}`;
  const names = new Map(rows.flatMap((row) => row.items).map((item) => [item, nameBox(item, ruler)]));
  const routes = rows.map((row) => {
    const [sources, targets = []] = row.sides.map((side) => side.map((item) => names.get(item)));
    if (row.items.length === 2) return { row, links: [[...sources, ...targets]] };
    const dot = { width: 10, height: 10 };
    return { row, dot, links: [...sources.map((box) => [box, dot]), ...targets.map((box) => [dot, box])] };
  });
  const boxes = [...names.values(), ...routes.flatMap(({ dot }) => dot ?? [])];
  const view = svg.getBoundingClientRect();
  const size = layOut(boxes, routes.flatMap(({ links }) => links), view.width / view.height || 1);
  const [width, height] = [Math.max(size.width, view.width / 1.2), Math.max(size.height, view.height / 1.2)];
  svg.setAttribute("viewBox", [(size.width - width) / 2, (size.height - height) / 2, width, height].join(" "));

  const [weakest, strongest] = [Math.min(...rows.map(strength)), Math.max(...rows.map(strength))];
  for (const { row, dot, links } of routes) {
    const share = strongest > weakest ? (strength(row) - weakest) / (strongest - weakest) : 0.5;
    const style = `color: color-mix(in srgb, var(--strong) ${share * 100}%, var(--weak))`;
    const parts = links.flatMap(([from, to]) => stroke(from, to, row.sides.length === 2 && to.lines));
    if (dot) parts.push(shape("circle", { cx: dot.x, cy: dot.y, r: 4.5 }));
    shapes.set(row, shape("g", { class: "link", style, "stroke-width": 1.3 + share * 1.2 }, ...parts));
  }
  for (const { item, lines, x, y, width, height } of names.values()) {
    const box = shape("rect", { x: x - width / 2, y: y - height / 2, width, height, rx: 6 });
    const top = y - ((lines.length - 1) * LINE_HEIGHT) / 2;
    const words = lines.map((line, place) => shape("text", { x, y: top + place * LINE_HEIGHT }, line));
    shapes.set(item, shape("g", { class: "node" }, shape("title", {}, item.title), box, ...words));
  }
  svg.append(...shapes.values());
  return shapes;
}

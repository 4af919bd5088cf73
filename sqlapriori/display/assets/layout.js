// Places the boxes of a small graph so that none overlap. A box has a width and a height, and gets x and y.

const LINK_LENGTHS = [66, 78, 92, 108, 126];
const GAP = 20;
const ATTEMPTS = 6;

/** Lays out each connected part alone, then packs the parts to suit a view of this width / height. */
function layOut(boxes, links, aspect) {
  const distance = distances(boxes, links);
  const parts = new Map();
  boxes.forEach((box, place) => {
    const first = distance[place].findIndex(Number.isFinite);
    parts.set(first, [...(parts.get(first) ?? []), place]);
  });
  const frames = [...parts.values()].map((places) => {
    const part = places.map((place) => boxes[place]);
    const wanted = places.map((from) => places.map((to) => distance[from][to]));
    untangle(part, wanted, links.filter(([from]) => part.includes(from)));
    return frame(part);
  });
  frames.sort((a, b) => b.height - a.height);

  const widest = Math.max(...frames.map((part) => part.width));
  const span = (width) => {
    const size = shelve(frames, width);
    return Math.max(size.width / aspect, size.height);
  };
  const widths = Array.from({ length: 16 }, (_, step) => widest + step * 40);
  const size = shelve(frames, widths.reduce((best, width) => (span(width) < span(best) ? width : best)));
  for (const { part, left, top, x, y } of frames) {
    for (const box of part) Object.assign(box, { x: box.x - left + x, y: box.y - top + y });
  }
  return size;
}

/** The number of links between any two boxes. */
function distances(boxes, links) {
  const distance = boxes.map((from) => boxes.map((to) => (from === to ? 0 : Infinity)));
  for (const [from, to] of links) {
    const [a, b] = [boxes.indexOf(from), boxes.indexOf(to)];
    distance[a][b] = distance[b][a] = 1;
  }
  for (const via of boxes.keys()) {
    for (const row of distance) {
      for (const to of boxes.keys()) row[to] = Math.min(row[to], row[via] + distance[via][to]);
    }
  }
  return distance;
}

/** Keeps the tightest attempt among those with the fewest links that cross or pass behind a name. */
function untangle(part, wanted, links) {
  if (part.length === 2) {
    Object.assign(part[0], { x: 0, y: 0 });
    Object.assign(part[1], { x: 0, y: (part[0].height + part[1].height) / 2 + GAP * 1.5 });
    return;
  }
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const places = () => part.map(({ x, y }) => ({ x, y }));
  let best = { cost: Infinity };
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    for (const box of part) Object.assign(box, { x: random(), y: random() });
    relax(part, wanted);
    const relaxed = places();
    for (const length of LINK_LENGTHS) {
      // Names are wider than they are tall.
      relaxed.forEach(({ x, y }, place) => Object.assign(part[place], { x: x * length * 1.35, y: y * length }));
      clear(part, links);
      const { width, height } = frame(part);
      const cost = countFaults(part, links) * 1000 + Math.max(width, height);
      if (cost < best.cost) best = { cost, places: places() };
    }
  }
  part.forEach((box, place) => Object.assign(box, best.places[place]));
}

/** Stress majorisation: brings distances on the page close to those in the graph. */
function relax(part, wanted) {
  for (let round = 0; round < 120; round++) {
    part.forEach((box, i) => {
      let [x, y, total] = [0, 0, 0];
      part.forEach((other, j) => {
        if (i === j) return;
        const [dx, dy] = [box.x - other.x, box.y - other.y];
        const [weight, stretch] = [wanted[i][j] ** -2, wanted[i][j] / (Math.sqrt(dx * dx + dy * dy) || 1)];
        x += weight * (other.x + dx * stretch);
        y += weight * (other.y + dy * stretch);
        total += weight;
      });
      Object.assign(box, { x: x / total, y: y / total });
    });
  }
}

/** Pushes overlapping boxes apart, and spreads the whole part where it is too crowded for that. */
function separate(part) {
  for (let round = 1, moved = true; moved; round++) {
    moved = false;
    part.forEach((a, place) => {
      for (const b of part.slice(place + 1)) {
        const x = (a.width + b.width) / 2 + GAP - Math.abs(a.x - b.x);
        const y = (a.height + b.height) / 2 + GAP - Math.abs(a.y - b.y);
        if (x <= 0 || y <= 0) continue;
        const axis = x < y ? "x" : "y";
        const push = (Math.min(x, y) / 2 + 0.5) * (a[axis] < b[axis] ? -1 : 1);
        a[axis] += push;
        b[axis] -= push;
        moved = true;
      }
    });
    if (round % 20 === 0) for (const box of part) Object.assign(box, { x: box.x * 1.05, y: box.y * 1.05 });
  }
}

/** Separates the boxes, and nudges each sideways off any link that passes behind it. */
function clear(part, links) {
  separate(part);
  for (let round = 0, found; round < 25 && (found = hidden(part, links)).length; round++) {
    for (const [a, b, box] of found) {
      const step = (turn(a, b, box) < 0 ? -4 : 4) / Math.hypot(b.x - a.x, b.y - a.y);
      Object.assign(box, { x: box.x - (b.y - a.y) * step, y: box.y + (b.x - a.x) * step });
    }
    separate(part);
  }
}

const turn = (a, b, c) => (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
const cross = (a, b, c, d) => turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0;

/** The two ends of each link that passes behind a box, with that box. */
function hidden(part, links) {
  const corner = (box, x, y) => ({ x: box.x + x * (box.width / 2 + 3), y: box.y + y * (box.height / 2 + 3) });
  const behind = (a, b, box) => [1, -1].some((y) => cross(a, b, corner(box, -1, y), corner(box, 1, -y)));
  return links.flatMap(([a, b]) =>
    part.filter((box) => box !== a && box !== b && behind(a, b, box)).map((box) => [a, b, box]),
  );
}

function countFaults(part, links) {
  const crossings = links.flatMap(([a, b]) => links.filter(([c, d]) => cross(a, b, c, d)));
  return crossings.length + 8 * hidden(part, links).length;
}

function frame(part) {
  const edges = (axis, size) => part.flatMap((box) => [box[axis] - box[size] / 2, box[axis] + box[size] / 2]);
  const [xs, ys] = [edges("x", "width"), edges("y", "height")];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return { part, left, top, width: Math.max(...xs) - left + GAP, height: Math.max(...ys) - top + GAP };
}

/** Puts each frame on the first shelf with room for it, and centres the shelves. */
function shelve(frames, limit) {
  const shelves = [];
  for (const part of frames) {
    let shelf = shelves.find(({ width }) => width + part.width <= limit);
    if (!shelf) shelves.push((shelf = { width: 0, height: part.height, parts: [] }));
    shelf.parts.push(part);
    shelf.width += part.width;
  }
  const width = Math.max(...shelves.map((shelf) => shelf.width));
  let height = 0;
  for (const shelf of shelves) {
    const spare = (width - shelf.width) / shelf.parts.length;
    let x = (spare + GAP) / 2;
    for (const part of shelf.parts) {
      Object.assign(part, { x, y: height + (shelf.height - part.height + GAP) / 2 });
      x += part.width + spare;
    }
    height += shelf.height;
  }
  return { width, height };
}

// The page: filters, the table, and their links to the network. Users' text only ever becomes text nodes.

const PAGE = 100;
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);

const items = data.items.map(([name, code], place) => {
  const title = name === code ? name : `${name} (${code})`;
  return { name, title, place, folded: fold(title) };
});
const rows = data.rows.map(([group, sides, overall, ...values]) => {
  const row = { group, overall, sides: sides.map((side) => side.map((place) => items[place])), values: {} };
  row.items = row.sides.flat();
  data.columns.forEach(({ key, style }, place) => {
    // JSON has no infinity, so that comes as a string.
    row.values[key] = style === "text" || values[place] === null ? values[place] : Number(values[place]);
  });
  return row;
});
const state = { pinned: new Set(), order: null, descending: true, matching: [], routes: new Map(), lines: new Map() };

function fold(text) {
  return text.normalize("NFD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function figure(value, style) {
  if (value === null) return "";
  if (style === "text") return value;
  if (!Number.isFinite(value)) return value < 0 ? "-\u221e" : "\u221e";
  const fixed = (number, digits) =>
    number.toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits });
  if (style === "count") return fixed(value, 0);
  if (style === "ratio") return fixed(value, 2);
  if (style === "share") {
    // Enough digits that a rare thing is not 0% and a near certainty is not 100%.
    const edge = Math.min(value, 1 - value) * 100;
    const digits = edge > 0 && edge < 9.95 ? Math.max(0, (value < 0.5 ? 1 : 0) - Math.floor(Math.log10(edge))) : 0;
    return `${fixed(value * 100, digits)}%`;
  }
  if (value !== 0 && Math.abs(value) < 1e-4) return value.toExponential(1);
  return fixed(value, Math.abs(value) < 1 ? 4 : 2);
}

const counted = (number) => `${figure(number, "count")} ${data.noun}${number === 1 ? "" : "s"}`;

function sentence(row) {
  const listed = (side) => {
    const names = side.map(({ name }) => name);
    return names.length < 2 ? names[0] : `${names.slice(0, -1).join(", ")} and ${names.at(-1)}`;
  };
  const share = row.values[data.share];
  const words = {
    first: listed(row.sides[0]),
    last: listed(row.sides.at(-1)),
    share: figure(share, "share"),
    overall: figure(row.overall, "share"),
  };
  return data.sentences[share === null ? 1 : 0].replace(/{(\w+)}/g, (_, name) => words[name]);
}

// Filters

const sliders = data.columns.filter(({ key }) => ["support", "confidence", "lift", "size"].includes(key)).map(slider);

function slider({ key, title, help, style }) {
  const values = rows.map((row) => row.values[key]).filter((value) => value > 0 && Number.isFinite(value));
  const [low, high] = [Math.min, Math.max].map((pick) => values.reduce((a, b) => pick(a, b), values[0] ?? 1));
  // Round stops on a log scale, so that the label is exactly the threshold in force.
  const round = (value) => (style === "count" ? Math.round(value) : Number(value.toPrecision(2)));
  const spread = Array.from({ length: 101 }, (_, step) => round(low * (high / low) ** (step / 100)));
  const stops = [null, ...new Set(spread.filter((stop) => stop > low && stop <= high))];
  const input = element("input", { id: key, type: "range", min: 0, max: stops.length - 1, defaultValue: 0 });
  const output = element("output", {});
  byId("sliders").append(element("label", { title: help }, element("span", {}, `${title} `, output), input));
  return () => {
    const least = stops[input.value];
    output.value = least === null ? "any" : `\u2265 ${figure(least, style)}`;
    return (row) => least === null || row.values[key] >= least;
  };
}

function filters() {
  const [side, group] = [byId("side").value, byId("group").value];
  const terms = fold(byId("search").value).split(",").map((term) => term.trim()).filter(Boolean);
  const wanted = [
    ...terms.map((term) => new Set(items.filter((item) => item.folded.includes(term)))),
    ...[...state.pinned].map((item) => new Set([item])),
  ];
  return [
    ...sliders.map((read) => read()),
    ...wanted.map((set) => (row) => (side ? row.sides[side] : row.items).some((item) => set.has(item))),
    (row) => !group || row.group === Number(group),
  ];
}

function pin(...members) {
  const undo = members.every((item) => state.pinned.has(item));
  for (const item of members) state.pinned[undo ? "delete" : "add"](item);
  refresh();
}

// The table

function chip(item, side) {
  const className = side === 1 ? "item then" : "item";
  return element("span", { className, title: item.title, onclick: () => pin(item) }, item.name);
}

function line(row) {
  const [first, second] = row.sides.map((side, place) => side.map((item) => chip(item, place)));
  const rest = second ? [element("span", { className: "arrow" }, "\u2192"), ...second] : [];
  const words = element("div", { className: "sentence" }, sentence(row));
  const cells = [element("td", { className: "words subject" }, ...first, ...rest, words)];
  if (data.groups.length) cells.unshift(element("td", { className: "group" }, data.groups[row.group]));
  for (const { key, style } of data.columns) {
    const cell = element("td", {}, figure(row.values[key], style));
    if (key === "confidence") {
      cell.append(element("div", { className: "meter", style: `--share: ${row.values[key] * 100}%` }));
    }
    cells.push(cell);
  }
  const made = pointable(element("tr", {}, ...cells), row);
  state.lines.set(row, made);
  return made;
}

function heading(title, help, order, isWords) {
  const cell = element("th", { title: help, className: isWords ? "words" : "", tabIndex: 0, scope: "col" }, title);
  cell.onkeydown = (event) => event.key === "Enter" && cell.click();
  cell.onclick = () => {
    state.descending = state.order === order ? !state.descending : !isWords;
    state.order = order;
    for (const other of cell.parentNode.children) other.removeAttribute("aria-sort");
    cell.setAttribute("aria-sort", state.descending ? "descending" : "ascending");
    refresh();
  };
  return cell;
}

function sorted(unsorted) {
  if (!state.order) return unsorted;
  const sign = state.descending ? -1 : 1;
  const keyed = unsorted.map((row) => [state.order(row), row]);
  keyed.sort(([a], [b]) => (a === null) - (b === null) || sign * ((a > b) - (a < b)));
  return keyed.map(([, row]) => row);
}

function showMore() {
  const body = byId("results").tBodies[0];
  body.append(...state.matching.slice(body.rows.length, body.rows.length + PAGE).map(line));
  byId("more").hidden = body.rows.length === state.matching.length;
}

// The network, and its link to the table

function pointable(target, row) {
  const light = (on) => {
    const { link, boxes = [] } = state.routes.get(row) ?? {};
    const parts = [link, ...boxes.map((box) => box.shape)];
    for (const part of [state.lines.get(row), ...parts]) part?.classList.toggle("lit", on);
    const group = data.groups.length ? `${data.groups[row.group]}: ` : "";
    byId("reading").textContent = on ? group + sentence(row) : data.legend;
  };
  return Object.assign(target, { onmouseenter: () => light(true), onmouseleave: () => light(false) });
}

function redrawNetwork() {
  const chosen = chooseLinks(state.matching);
  const strength = (row) => row.values.lift ?? row.values.support;
  state.routes = drawNetwork(byId("network"), chosen, strength);
  for (const { row, link, boxes } of state.routes.values()) {
    pointable(link, row).onclick = () => state.lines.get(row)?.scrollIntoView({ block: "center" });
    for (const box of boxes) {
      box.shape.onclick = () => pin(...box.members);
      box.shape.classList.toggle("pinned", box.members.every((item) => state.pinned.has(item)));
    }
  }
  const part = `${chosen.length} of ${counted(state.matching.length)}, each the first in the table to link an item`;
  byId("drawn").textContent = chosen.length < state.matching.length ? part : "";
  byId("reading").textContent = data.legend;
}

function refresh() {
  const tests = filters();
  state.matching = sorted(rows.filter((row) => tests.every((test) => test(row))));
  const part = state.matching.length < rows.length ? `${figure(state.matching.length, "count")} of ` : "";
  byId("status").textContent = part + counted(rows.length);
  byId("pins").replaceChildren(...[...state.pinned].map((item) => chip(item, 0)));
  byId("results").tBodies[0].replaceChildren();
  byId("scroller").scrollTop = 0;
  state.lines.clear();
  showMore();
  redrawNetwork();
}

function start() {
  const names = (row) => row.items.map((item) => item.folded).join("\n");
  const headings = [
    ...(data.groups.length ? [heading(data.groupTitle, "", (row) => row.group, true)] : []),
    heading(data.subject, "", names, true),
    ...data.columns.map(({ key, title, help }) => heading(title, help, (row) => row.values[key], false)),
  ];
  byId("results").tHead.rows[0].append(...headings);
  byId("group").append(...data.groups.map((name, value) => element("option", { value }, name)));
  byId("group").parentNode.hidden = !data.groups.length;
  byId("side").parentNode.hidden = data.noun !== "rule";
  byId("more").onclick = showMore;
  Object.assign(byId("controls"), {
    oninput: refresh,
    onsubmit: (event) => event.preventDefault(),
    onreset: () => {
      state.pinned.clear();
      setTimeout(refresh); // the fields are cleared after this event
    },
  });
  refresh();
}

start();

// The report's map. Text from papers only ever goes to textContent or to the canvas.
"use strict";
const LISTED = 50;
const LINE_PIXELS = 15;
const SUBTOPIC_ZOOM = 2.2;
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("map-data").textContent);
const canvas = document.querySelector("#map canvas");
const pen = canvas.getContext("2d");
const topics = new Map(data.topics.map((topic) => [topic.topic, topic]));
const papers = data.x.map((x, i) => ({
  x, y: data.y[i], topic: topics.get(data.topic[i]), cited: data.cited[i],
  citation: data.citation[i], doi: data.doi[i], searched: plain(data.citation[i]),
}));
const sorted = (values) => Float64Array.from(values).sort();
const [xs, ys] = [sorted(data.x), sorted(data.y)];
const mostCited = Math.max(sorted(data.cited).at(-1), 1);
const home = { x: (xs[0] + xs.at(-1)) / 2, y: (ys[0] + ys.at(-1)) / 2, zoom: 1 };
let view = { ...home };
let size = { width: 0, height: 0 };
let lit = null; // The papers that a search found, or that a click chose.
const namedTopics = [...data.topics].sort((a, b) => b.size - a.size);

function plain(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

function scales() {
  return [
    (0.86 * view.zoom * size.width) / (xs.at(-1) - xs[0] || 1),
    (-0.9 * view.zoom * size.height) / (ys.at(-1) - ys[0] || 1),
  ];
}

function onScreen(point) {
  const [across, up] = scales();
  return [size.width / 2 + (point.x - view.x) * across, size.height / 2 + (point.y - view.y) * up];
}

function draw() {
  size = { width: canvas.clientWidth, height: canvas.clientHeight };
  canvas.width = size.width * devicePixelRatio;
  canvas.height = size.height * devicePixelRatio;
  pen.scale(devicePixelRatio, devicePixelRatio);
  drawDots(papers, lit ? 0.12 : 0.75, 0);
  if (lit) drawDots(lit, 1, lit.length < LISTED ? 3 : 1);
  pen.globalAlpha = 1;
  const taken = [];
  drawNames(namedTopics, "600 13px", taken);
  if (view.zoom >= SUBTOPIC_ZOOM) drawNames(data.subtopics, "italic 12px", taken);
}

function drawDots(dots, opacity, larger) {
  const usual = Math.min(Math.max(150 / Math.sqrt(papers.length), 1.4), 5) * view.zoom ** 0.35;
  const sized = byId("sized")?.checked;
  pen.globalAlpha = opacity;
  for (const paper of dots) {
    const radius = sized ? 0.5 * usual + 12 * Math.sqrt(paper.cited / mostCited) : usual;
    pen.fillStyle = paper.topic.colour;
    pen.beginPath();
    pen.arc(...onScreen(paper), radius + larger, 0, 2 * Math.PI);
    pen.fill();
  }
}

// Up to three lines, broken at spaces where there are any.
function wrapped(name) {
  const lines = name.match(/\S.{0,21}(?=\s|$)|\S{1,22}/gu) ?? [""];
  return lines.length > 3 ? [...lines.slice(0, 2), `${lines[2]} …`] : lines;
}

// A name that would cover an earlier one moves up or down a line, or waits for a closer zoom.
function drawNames(groups, font, taken) {
  Object.assign(pen, {
    font: `${font} system-ui, sans-serif`, textAlign: "center", textBaseline: "middle",
    lineWidth: 4, lineJoin: "round", strokeStyle: "#ffffffe0", fillStyle: "#1D2329",
  });
  for (const group of groups) {
    const lines = wrapped(group.name);
    const half = Math.max(...lines.map((line) => pen.measureText(line).width)) / 2 + 4;
    const rise = (LINE_PIXELS * lines.length) / 2;
    const [middle, level] = onScreen(group);
    if (middle < 0 || middle > size.width) continue;
    const x = Math.min(Math.max(middle, half), size.width - half);
    const isFree = (y) =>
      taken.every((b) => Math.abs(b.x - x) > b.half + half || Math.abs(b.y - y) > b.rise + rise);
    const y = [level, level + 16, level - 16].find(isFree);
    if (y === undefined) continue;
    taken.push({ x, y, half, rise });
    lines.forEach((line, row) => {
      const middle = y - rise + (row + 0.5) * LINE_PIXELS;
      pen.strokeText(line, x, middle);
      pen.fillText(line, x, middle);
    });
  }
}

function zoom(factor, x = size.width / 2, y = size.height / 2) {
  const [across, up] = scales();
  const closer = Math.min(Math.max(view.zoom * factor, 1), 60);
  const shift = 1 - view.zoom / closer;
  view.x += ((x - size.width / 2) / across) * shift;
  view.y += ((y - size.height / 2) / up) * shift;
  view.zoom = closer;
  draw();
}

function paperAt(event) {
  let [nearest, least] = [null, 8];
  for (const paper of papers) {
    const [x, y] = onScreen(paper);
    const distance = Math.hypot(x - event.offsetX, y - event.offsetY);
    if (distance < least) [nearest, least] = [paper, distance];
  }
  return nearest;
}

function element(name, properties) {
  return Object.assign(document.createElement(name), properties);
}

function listItem(paper) {
  const item = element("li", { textContent: `${paper.citation} ` });
  const dot = element("i", { className: "dot", title: paper.topic.name });
  dot.style.background = paper.topic.colour;
  item.prepend(dot);
  if (paper.doi) {
    const href = `https://doi.org/${paper.doi.split("/").map(encodeURIComponent).join("/")}`;
    item.append(element("a", { className: "doi", href, textContent: `doi:${paper.doi}` }));
  }
  return item;
}

function light(found, message) {
  lit = found;
  byId("found").textContent = message;
  byId("results").replaceChildren(...(found ?? []).slice(0, LISTED).map(listItem));
  draw();
}

function search() {
  const words = plain(byId("search").value).split(/\s+/).filter(Boolean);
  if (!words.length) return light(null, "");
  const found = papers.filter((paper) => words.every((word) => paper.searched.includes(word)));
  found.sort((a, b) => b.cited - a.cited);
  const count = `${found.length.toLocaleString("en")} ${found.length === 1 ? "paper" : "papers"}`;
  const which = data.measure ? "most cited" : "first";
  light(found, `${count} found.${found.length > LISTED ? ` The ${which} ${LISTED} are listed.` : ""}`);
}

let dragged = 0; // Pixels since the button went down, to tell a drag from a click.
canvas.onpointerdown = () => (dragged = 0);
canvas.onpointerleave = () => (byId("tip").hidden = true);
canvas.onpointermove = (event) => {
  const paper = event.buttons ? null : paperAt(event);
  const tip = Object.assign(byId("tip"), { hidden: !paper, textContent: paper?.citation ?? "" });
  tip.style.left = `${Math.max(Math.min(event.offsetX + 12, size.width - tip.offsetWidth), 0)}px`;
  tip.style.top = `${event.offsetY + 14}px`;
  if (!event.buttons) return;
  const [across, up] = scales();
  view.x -= event.movementX / across;
  view.y -= event.movementY / up;
  dragged += Math.hypot(event.movementX, event.movementY);
  draw();
};
canvas.onclick = (event) => {
  if (dragged > 4) return;
  const paper = paperAt(event);
  if (paper) light([paper], `In topic ${paper.topic.topic}: ${paper.topic.name}`);
  else search();
};
canvas.ondblclick = (event) => zoom(1.8, event.offsetX, event.offsetY);
canvas.onwheel = (event) => {
  if (!event.ctrlKey) return; // A pinch arrives with ctrlKey. A plain wheel scrolls the page.
  event.preventDefault();
  zoom(Math.exp(-Math.sign(event.deltaY) * 0.15), event.offsetX, event.offsetY);
};
byId("closer").onclick = () => zoom(1.6);
byId("farther").onclick = () => zoom(1 / 1.6);
byId("whole").onclick = () => {
  view = { ...home };
  draw();
};
byId("search").oninput = search;
byId("sized")?.addEventListener("change", draw);
new ResizeObserver(draw).observe(canvas);

"use strict";
// The data, and what every part of the page uses.

const DATA = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);

/** Strings among `children` become text nodes, so nothing in the data is ever read as markup. */
function make(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  element.classList.add(...classes);
  element.append(...children.flat().filter(Boolean));
  return element;
}

function styled(element, style) {
  Object.assign(element.style, style);
  return element;
}

function button(selector, label, onclick) {
  return Object.assign(make(`button${selector}`, label), { onclick });
}

const clamp = (value, low, high) => Math.max(low, Math.min(value, high));
const themed = (name) => getComputedStyle(document.body).getPropertyValue(`--${name}`);
const spoken = (name) => name.replaceAll("_", " ");
const dollars = (cost) => `$${(cost ?? 0).toFixed(cost ? 4 : 0)}`;
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const known = (value) => (value === null ? "–" : `${+value.toFixed(1)}`);

function clock(seconds) {
  const whole = Math.floor(seconds);
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const two = (number) => `${number}`.padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(whole % 60)}`;
}

const lasting = (seconds) => (seconds < 60 ? `${seconds.toFixed(1)} s` : clock(seconds));

const SKILL_COLOURS = ["#3b82c4", "#2fa387", "#8b6fd0", "#6aa63c", "#35b3cf", "#c470b8", "#8f7a55", "#5a68b8"];
const REFLEX_COLOURS = ["#e0563f", "#ee9a2e", "#c23b68", "#d9bc2b"];

/** One colour for each skill and reflex throughout the page, the busiest first. */
const COLOURS = (() => {
  const totals = new Map();
  for (const [lane, name, seconds] of DATA.runs.flatMap((run) => run.spent)) {
    totals.set(`${lane} ${name}`, (totals.get(`${lane} ${name}`) ?? 0) + seconds);
  }
  const ranked = [...totals.keys()].sort((a, b) => totals.get(b) - totals.get(a));
  const paint = (lane, palette) =>
    ranked
      .filter((key) => key.startsWith(lane))
      .map((key, rank) => [key, palette[rank % palette.length]]);
  return new Map([...paint("skill", SKILL_COLOURS), ...paint("reflex", REFLEX_COLOURS)]);
})();

const colourOf = (lane, name) => COLOURS.get(`${lane} ${name}`) ?? "#98a1ab";
const dot = (lane, name) => styled(make("i.dot"), { background: colourOf(lane, name) });

function badge(state) {
  const tone = { success: "good", failure: "bad", error: "bad", timeout: "bad" }[state];
  return make(`span.badge.${tone ?? "plain"}`, state);
}

for (const run of DATA.runs) {
  run.track = run.track.map(([time, x, y, z, health, food, dimension]) => ({
    time, x, y, z, health, food, dimension,
  }));
}

/** The index of the last item that is not after `time`, or -1. */
function indexAt(items, time, timeOf = (item) => item.time) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    [low, high] = timeOf(items[middle]) <= time ? [middle + 1, high] : [low, middle];
  }
  return low - 1;
}

const FASTEST = 16; // Blocks a second. Anything faster was a teleport or a respawn.

function isWalked(from, to) {
  const distance = Math.hypot(to.x - from.x, to.z - from.z);
  return from.dimension === to.dimension && distance <= FASTEST * Math.max(1, to.time - from.time);
}

function sampleAt(run, time) {
  const index = Math.max(0, indexAt(run.track, time));
  const [from, to] = run.track.slice(index, index + 2);
  if (!to || run.is_sketch || !isWalked(from, to)) return from;
  const share = clamp((time - from.time) / (to.time - from.time) || 0, 0, 1);
  const between = (axis) => from[axis] + share * (to[axis] - from[axis]);
  return { ...from, x: between("x"), y: between("y"), z: between("z") };
}

/** Of goals that overlap, the earlier is at work while the later ones wait. */
function spanAt(run, lane, time) {
  const holds = (span) =>
    span.lane === lane && span.start <= time && (time < span.end || span.end >= run.seconds);
  return lane === "goal" ? run.spans.find(holds) : run.spans.findLast(holds);
}

/** A cleared context that measures in CSS pixels. */
function brushFor(canvas) {
  const { clientWidth: width, clientHeight: height } = canvas;
  [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
  const brush = canvas.getContext("2d");
  brush.scale(devicePixelRatio, devicePixelRatio);
  brush.font = `12px ${themed("font")}`;
  brush.textBaseline = "middle";
  brush.lineJoin = brush.lineCap = "round";
  return { brush, width, height };
}

function showTip(event, lines) {
  const tip = byId("tip");
  tip.hidden = !lines.length;
  tip.replaceChildren(...lines.map((line) => make("div", line)));
  const left = Math.min(event.clientX + 14, innerWidth - tip.offsetWidth - 20);
  const top = Math.min(event.clientY + 16, innerHeight - tip.offsetHeight - 8);
  styled(tip, { left: `${left}px`, top: `${top}px` });
}

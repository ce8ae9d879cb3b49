// Which runs are shown, and at what time.

const MOST_PANELS = 3;
const table = DATA.runs.length > 1 ? new RunTable(DATA.runs) : null;
let panels = [];
let now = 0;
let playedAt = null;

const teamCard = (team) => (team.card ??= new TeamCard(team)).element;
const longestShown = () => Math.max(0, ...panels.map((panel) => panel.run.seconds));

function redraw() {
  const whole = Math.max(1, longestShown());
  const length = Math.min(+byId("window").value, whole);
  const from = clamp(now - length / 2, 0, whole - length);
  for (const panel of panels) panel.draw(now, from, length);
  byId("slider").value = now;
  byId("clock").value = `${clock(now)} / ${clock(longestShown())}`;
}

function seek(time) {
  now = clamp(time, 0, longestShown());
  redraw();
}

function show(runs) {
  panels = runs.map((run) => panels.find((panel) => panel.run === run) ?? new Panel(run));
  byId("panels").replaceChildren(...panels.map((panel) => panel.element));
  const teams = new Set(runs.map((run) => run.team));
  const isShown = (_, index) => teams.has(index) || !DATA.runs.some((run) => run.team === index);
  byId("teams").replaceChildren(...DATA.teams.filter(isShown).map(teamCard));
  byId("slider").max = longestShown();
  table?.mark(runs);
  seek(Infinity);
}

function toggle(run) {
  const shown = panels.map((panel) => panel.run);
  const others = shown.filter((each) => each !== run);
  show(shown.includes(run) ? others : [...others, run].slice(-MOST_PANELS));
}

function setPlaying(isPlaying) {
  cancelAnimationFrame(playedAt?.frame);
  byId("play").textContent = isPlaying ? "Pause" : "Play";
  playedAt = isPlaying ? { time: performance.now(), frame: requestAnimationFrame(advance) } : null;
}

function advance() {
  seek(now + ((performance.now() - playedAt.time) / 1000) * byId("speed").value);
  setPlaying(now < longestShown());
}

byId("play").onclick = () => {
  if (!playedAt && now >= longestShown()) seek(0);
  setPlaying(!playedAt);
};
byId("slider").oninput = ({ target }) => seek(+target.value);
byId("window").onchange = redraw;
matchMedia("(prefers-color-scheme: dark)").onchange = redraw;
new ResizeObserver(redraw).observe(byId("controls"));

const subject = table ? counted(DATA.runs.length, "run") : DATA.runs[0]?.title ?? DATA.teams[0].name;
document.title = `${subject} · Cairn report`;
document.querySelector("main").hidden = !DATA.runs.length;
if (DATA.groups.length) byId("overview").append(make(".groups", DATA.groups.map(groupCard)));
if (table) byId("overview").append(table.element);
const firstTrouble = DATA.runs.find((run) => !["success", "cancelled"].includes(run.state)) ?? DATA.runs[0];
show(DATA.runs.length <= MOST_PANELS ? DATA.runs : [firstTrouble]);
table?.reveal(firstTrouble);

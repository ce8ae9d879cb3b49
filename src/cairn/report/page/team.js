// A team: its task graph at a chosen moment, what is held up, and each bot's timeline.

const LOOKS = ["done", "running", "ready", "waiting", "stuck", "failed"];
const MOST_LISTED = 50;
const SVG = "http://www.w3.org/2000/svg";

const placed = (element, [left, top], { width, height }) =>
  styled(element, { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` });

function withTip(element, lines) {
  element.onpointermove = (event) => showTip(event, lines().filter(Boolean));
  element.onpointerleave = (event) => showTip(event, []);
  return element;
}

class TeamCard {
  constructor(team) {
    const { start, seconds } = team.lanes;
    Object.assign(this, { team, picked: null, time: Infinity });
    this.stage = make(".stage");
    this.side = make(".blockers");
    this.clock = make("output");
    this.slider = Object.assign(make("input"), { type: "range", max: seconds, step: "any", value: seconds });
    this.slider.ariaLabel = "The team's time";
    this.slider.oninput = () => {
      this.time = this.slider.value < seconds - 0.001 ? start + +this.slider.value : Infinity;
      this.draw();
    };
    const titles = button(".tab", "Titles", () => {
      titles.ariaPressed = titles.ariaPressed !== "true";
      this.arrange(titles.ariaPressed === "true" ? team.titled : team.fitted);
    });
    const keys = LOOKS.map((look) => make("span", make(`i.dot.${look}`), look));
    this.element = make(
      "section.card.team",
      make("h2", badge(team.state), team.goal || "A team", make("small", team.name)),
      make("p", team.note),
      make("p.dim", team.facts.filter(Boolean).join(" · ")),
      make(".plot", make("", make(".head", make(".legend", keys), titles), make(".room", this.stage)), this.side),
      this.timelines(),
    );
    this.arrange(team.fitted);
  }

  timelines() {
    const { start, seconds, ticks, rows } = this.team.lanes;
    const at = (time) => `${(100 * clamp(time - start, 0, seconds)) / seconds}%`;
    const bar = (span) => {
      const length = span.end - span.start;
      const element = make(`span.bar.${span.outcome}`, length > seconds / 30 && span.title);
      element.onclick = () => this.pick(this.team.ids.indexOf(span.task));
      styled(element, { left: at(span.start), width: at(start + length) });
      const timing = `${span.outcome}, from ${clock(span.start)} for ${lasting(length)}`;
      return withTip(element, () => [span.title, timing, span.reason]);
    };
    const lane = ({ bot, spans, busy }) => [
      make("span", bot, make("small", ` ${Math.round(100 * busy)}% busy`)),
      make(".lane", spans.map(bar)),
    ];
    const axis = ticks.map((time) => styled(make("small", clock(time)), { left: at(time) }));
    return make(".lanes", this.clock, this.slider, rows.flatMap(lane), make("span"), make(".axis", axis));
  }

  arrange(layout) {
    const [width, height, , , lines] = layout.size;
    this.layout = layout;
    this.arrows = document.createElementNS(SVG, "svg");
    this.boxes = layout.corners.map((corner, index) => {
      const box = button("", lines > 0 && make("span", this.team.labels[index].title), () => this.pick(index));
      if (lines > 1) box.append(make("small"));
      box.ariaLabel = this.team.labels[index].title;
      return withTip(placed(box, corner, { width, height }), () => [box.ariaLabel, this.labels[index].caption]);
    });
    this.stage.classList.toggle("tiles", !lines);
    placed(this.stage, [0, 0], layout).replaceChildren(this.arrows, ...this.boxes);
    this.draw();
  }

  pick(index) {
    this.picked = index === this.picked || index < 0 ? null : index;
    this.draw();
  }

  /** Before the end, the states and the blockers follow from the timelines. */
  labelsNow() {
    const { labels, settled, before, ids, lanes } = this.team;
    if (this.time === Infinity) return labels;
    const isSettled = (index) => settled[index] !== null && settled[index] <= this.time;
    const spans = lanes.rows.flatMap((row) => row.spans).filter((s) => s.start <= this.time && this.time < s.end);
    return labels.map((label, index) => {
      if (isSettled(index)) return label;
      const crew = spans.filter((span) => span.task === ids[index]).map((span) => span.bot);
      const unmet = before[index].filter((each) => !isSettled(each) || labels[each].look === "failed");
      const blockers = unmet.map((each) => `waits for '${labels[each].title}'`);
      const look = crew.length ? "running" : unmet.length ? "waiting" : "ready";
      const caption = crew.length ? `running · ${crew.join(", ")}` : blockers[0] ?? look;
      return { title: label.title, look, caption, blockers, facts: [] };
    });
  }

  draw() {
    const { before, order, lanes } = this.team;
    const lit = new Set(this.picked === null ? [] : [this.picked]);
    for (const index of order.toReversed()) if (lit.has(index)) before[index].forEach((each) => lit.add(each));
    this.labels = this.labelsNow();
    this.boxes.forEach((box, index) => {
      box.className = `task ${this.labels[index].look} ${lit.size && !lit.has(index) ? "faded" : ""}`;
      box.ariaPressed = index === this.picked;
      box.querySelector("small")?.replaceChildren(this.labels[index].caption);
    });
    this.drawArrows(lit);
    this.side.replaceChildren(...(this.picked === null ? this.heldUp() : this.details()));
    this.clock.value = `At ${clock(Math.min(this.time, lanes.start + lanes.seconds))}`;
  }

  drawArrows(lit) {
    const ink = (isLit) => (isLit ? "var(--food)" : "var(--dim)");
    const path = (isLit) => {
      const blocks = ([source, target]) => lit.has(target) && this.labels[source].look !== "done";
      const curves = this.layout.arrows.filter((arrow) => blocks(arrow) === isLit).flatMap(([, , each]) => each);
      const element = document.createElementNS(SVG, "path");
      element.setAttribute("d", curves.map(([from, ...rest]) => `M${from}C${rest}`).join(""));
      return styled(element, { stroke: ink(isLit), opacity: isLit ? 1 : lit.size ? 0.15 : 0.45 });
    };
    this.arrows.replaceChildren(path(false), path(true));
  }

  heldUp() {
    const waiting = this.labels.flatMap((label, index) => (label.blockers.length ? [index] : []));
    const indexes = this.time === Infinity ? this.team.held_up : waiting;
    const row = (index) => {
      const { title, look, blockers } = this.labels[index];
      const element = make(".held", make(`i.dot.${look}`), make("b", title), make("small", blockers[0]));
      return Object.assign(element, { onclick: () => this.pick(index) });
    };
    const hint = indexes.length ? "Click a task to see all that holds it up." : "Nothing is held up.";
    return [make("h3", "Blockers"), make("p.note", hint), ...indexes.slice(0, MOST_LISTED).map(row)];
  }

  details() {
    const { title, look, caption, blockers, facts } = this.labels[this.picked];
    return [
      make("h3", look),
      make("b", title),
      ...(blockers.length ? blockers : [caption]).map((line) => make("p", line)),
      ...facts.map((line) => make("p.dim", line)),
    ];
  }
}

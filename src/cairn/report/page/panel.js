// Everything about one run.

const SKETCH_NOTE = "This run kept no track: only where it began, was hurt and ended is known.";

function gauge(value, tone) {
  if (value === null) return "–";
  const bar = styled(make("i"), { width: `${5 * Math.min(value, 20)}%`, background: `var(--${tone})` });
  return make(".gauge", make(".meter", bar), make("span.number", known(value)));
}

function figures(run) {
  const walked = run.track.reduce((sum, to, index) => {
    const from = run.track[Math.max(0, index - 1)];
    return sum + (isWalked(from, to) ? Math.hypot(to.x - from.x, to.y - from.y, to.z - from.z) : 0);
  }, 0);
  const pairs = [
    [clock(run.seconds), "game time"],
    [run.is_sketch ? "–" : `${Math.round(walked)}`, "blocks walked"],
    [known(run.damage), "damage"],
    [known(run.deaths), "deaths"],
    [dollars(run.cost), counted(run.calls, "model call")],
  ];
  return make(".figures", pairs.map(([value, label]) => make("", make("b", value), make("small", label))));
}

function moment(run, time) {
  const at = sampleAt(run, time);
  const doing = (lane, otherwise) => {
    const span = spanAt(run, lane, time);
    return span ? [lane !== "goal" && dot(lane, span.name), span.text] : make("span.dim", otherwise);
  };
  const [, carried] = run.inventories[indexAt(run.inventories, time, ([when]) => when)] ?? [];
  const chip = ([item, count]) => make("span.chip", make("b", `${count}`), ` ${spoken(item)}`);
  const chips = Object.entries(carried ?? {}).sort(([, a], [, b]) => b - a).map(chip);
  const isTracked = at && !run.is_sketch;
  const place = at && [at.x, at.y, at.z].map(Math.floor).join(" ");
  const rows = {
    Goal: doing("goal", "none"),
    Skill: doing("skill", "none"),
    Reflex: isTracked && doing("reflex", "all clear"),
    Health: isTracked && gauge(at.health, "bad"),
    Food: isTracked && gauge(at.food, "food"),
    Place: isTracked && [place, make("small", ` ${spoken(at.dimension)}`)],
    Carrying: carried && (chips.length ? chips : make("span.dim", "nothing")),
  };
  return Object.entries(rows).flatMap(([name, value]) => (value ? [make("dt", name), make("dd", value)] : []));
}

class Panel {
  constructor(run) {
    this.run = run;
    this.map = new RouteMap(run);
    this.timeline = new Timeline(run);
    this.now = make("dl.now");
    this.heading = make("h3");
    const name = make(
      ".name",
      make("h2", badge(run.state), run.title),
      Object.assign(make("p", run.reason), { title: run.reason }),
      make("p.dim", run.facts.filter(Boolean).join(" · ")),
    );
    const slices = run.slices.length > 0 && " Underground, the circle is a slice at its depth.";
    const note = make("p.note", run.map_note, slices, run.is_sketch && ` ${SKETCH_NOTE}`);
    this.element = make(
      "article.card",
      make(".head", name, figures(run)),
      make(".scene", make("", run.track.length > 0 && this.map.element, note), make("", this.heading, this.now)),
      this.timeline.element,
      make(".lists", timeSpent(run), plans(run), log(run)),
    );
  }

  draw(time, from, length) {
    time = Math.min(time, this.run.seconds);
    this.map.draw(time);
    this.timeline.draw(time, from, length);
    this.heading.textContent = `At ${clock(time)}${time < this.run.seconds ? "" : ", the end"}`;
    this.now.replaceChildren(...moment(this.run, time));
  }
}

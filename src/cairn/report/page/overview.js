// The figures of each benchmark group, and all runs on one time scale.

const percent = (share) => `${Math.round(100 * share)}%`;
const orNever = (seconds) => (seconds === null ? "∞" : clock(seconds));

function groupCard([folder, group]) {
  const figure = (value, label) => make("", make("b", value), make("small", label));
  const rates = `${percent(group.success_rate_low)} to ${percent(group.success_rate_high)}`;
  const times = `${orNever(group.median_seconds_low)} to ${orNever(group.median_seconds_high)}`;
  return make(
    ".card.group",
    make(".name", make("h2", group.goal), make("p.dim", [folder, group.configuration, group.player].join(" · "))),
    make(
      ".figures",
      figure(`${group.successes} of ${group.attempts}`, `succeeded (${rates})`),
      figure(orNever(group.median_seconds), `median (${times})`),
    ),
  );
}

function strip(run, longest) {
  const canvas = Object.assign(make("canvas.strip"), { width: 1200, height: 1 });
  const brush = canvas.getContext("2d");
  const paint = (start, end, fillStyle) => {
    const scale = canvas.width / longest;
    Object.assign(brush, { fillStyle }).fillRect(start * scale, 0, (end - start) * scale, 1);
  };
  paint(0, run.seconds, "#98a1ab70");
  for (const lane of ["skill", "reflex"]) {
    for (const span of run.spans.filter((each) => each.lane === lane)) {
      paint(span.start, span.end, colourOf(lane, span.name));
    }
  }
  return canvas;
}

class RunTable {
  constructor(runs) {
    const longest = Math.max(1, ...runs.map((run) => run.seconds));
    this.rows = runs.map((run) => {
      const box = Object.assign(make("input"), { type: "checkbox", ariaLabel: `Compare ${run.title}` });
      const figures = [clock(run.seconds), known(run.damage), known(run.deaths), dollars(run.cost)];
      const element = make(
        "tr",
        make("td", box),
        make("td.title", run.title, make("small", ` ${run.facts.slice(0, 3).join(" · ")}`)),
        Object.assign(make("td", badge(run.state)), { title: run.reason }),
        figures.map((text) => make("td.number", text)),
        make("td.wide", strip(run, longest)),
      );
      element.onclick = ({ target }) => (target === box ? toggle(run) : show([run]));
      return { run, box, element };
    });
    this.body = make("tbody", this.rows.map((row) => row.element));
    const sorter = (selector, label, key) => make(selector, button(".sort", label, () => this.sort(key)));
    const numbers = { Time: "seconds", Damage: "damage", Deaths: "deaths", Cost: "cost" };
    const head = make(
      "tr",
      make("th"),
      sorter("th", "Run", "title"),
      sorter("th", "Outcome", "state"),
      Object.entries(numbers).map(([label, key]) => sorter("th.number", label, key)),
      make("th", `Skills and reflexes, from 0:00 to ${clock(longest)}`),
    );
    const legend = [...COLOURS.keys()].map((key) => {
      const [lane, name] = key.split(" ");
      return make("span", dot(lane, name), spoken(name));
    });
    const hint = make("small", ` Click a run to see it; tick up to ${MOST_PANELS} to set them side by side.`);
    this.element = make(
      ".card",
      make("h2", counted(runs.length, "run"), hint),
      make(".scroller", make("table", make("thead", head), this.body)),
      make(".legend", legend),
    );
  }

  sort(key) {
    this.direction = this.key === key ? -this.direction : 1;
    this.key = key;
    const order = (a, b) => (typeof a === "string" ? a.localeCompare(b, "en", { numeric: true }) : b - a);
    this.rows.sort((a, b) => this.direction * order(a.run[key], b.run[key]));
    this.body.replaceChildren(...this.rows.map((row) => row.element));
  }

  reveal(run) {
    const { element } = this.rows.find((row) => row.run === run);
    const scroller = element.closest(".scroller");
    scroller.scrollTop = element.offsetTop - scroller.clientHeight / 2;
  }

  mark(shown) {
    for (const { run, box, element } of this.rows) {
      box.checked = element.classList.toggle("shown", shown.includes(run));
    }
  }
}

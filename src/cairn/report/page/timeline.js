// Goals, skills and reflexes as bars over health, food and height.

const GUTTER = 62;
const BAR = 22;
const LANES = { goal: 4, skill: 32, reflex: 60 };
const VITALS = { top: 98, height: 66 };
const HEIGHTS = { top: 180, height: 44 };
const AXIS = 240;
const TICK_SECONDS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21600];

class Timeline {
  constructor(run) {
    this.run = run;
    this.element = make("canvas.timeline");
    this.element.ariaLabel = "Goals, skills, reflexes, health, food and height over time";
    this.element.onclick = (event) => seek(this.timeAt(event));
    this.element.onpointermove = (event) => showTip(event, this.explain(event));
    this.element.onpointerleave = (event) => showTip(event, []);
  }

  timeAt({ offsetX }) {
    return this.from + (offsetX - GUTTER) / this.scale;
  }

  explain(event) {
    const time = this.timeAt(event);
    if (event.offsetX < GUTTER || time > this.run.seconds) return [];
    const lane = Object.keys(LANES).findLast((name) => event.offsetY >= LANES[name]);
    if (event.offsetY < LANES.reflex + BAR) {
      const span = spanAt(this.run, lane, time);
      if (!span) return [];
      return [span.text, `${clock(span.start)} for ${lasting(span.end - span.start)}`, span.reason];
    }
    const at = sampleAt(this.run, time);
    if (!at || this.run.is_sketch) return [clock(time)];
    return [clock(time), `health ${at.health}, food ${at.food}, y ${Math.floor(at.y)}`];
  }

  /** It shows `length` seconds, beginning at `from`. */
  draw(time, from, length) {
    const { brush, width } = brushFor(this.element);
    Object.assign(this, { brush, width, from, scale: (width - GUTTER - 6) / length });
    const { track, spans, marks } = this.run;
    const [low, high] = extent(track, "y");
    const levels = [Math.floor(low) - 1, Math.ceil(high) + 1];
    this.drawFrame(length, track.length ? levels : ["", ""]);

    brush.beginPath();
    brush.rect(GUTTER, 0, width, AXIS);
    brush.clip();
    const goals = spans.filter((span) => span.lane === "goal").reverse();
    for (const span of [...goals, ...spans.filter((span) => span.lane !== "goal")]) this.drawSpan(span);
    this.drawCurve("food", VITALS, [0, 20], themed("food"), true);
    this.drawCurve("health", VITALS, [0, 20], themed("bad"));
    this.drawCurve("y", HEIGHTS, levels, themed("dim"));
    brush.fillStyle = themed("bad");
    for (const mark of marks.filter((each) => each.kind === "death")) {
      brush.fillRect(this.x(mark.time) - 1, VITALS.top, 2, VITALS.height);
    }
    brush.fillStyle = themed("ink");
    brush.fillRect(this.x(time) - 0.75, 0, 1.5, AXIS - 10);
  }

  x(time) {
    return GUTTER + (time - this.from) * this.scale;
  }

  drawFrame(length, [low, high]) {
    const { brush, width } = this;
    const write = (text, x, y, colour = "dim") =>
      Object.assign(brush, { fillStyle: themed(colour) }).fillText(text, x, y);
    brush.fillStyle = themed("well");
    for (const top of Object.values(LANES)) brush.fillRect(GUTTER, top, width - GUTTER - 6, BAR);
    for (const { top, height } of [VITALS, HEIGHTS]) brush.fillRect(GUTTER, top, width - GUTTER - 6, height);
    write("Goal", 0, LANES.goal + BAR / 2);
    write("Skill", 0, LANES.skill + BAR / 2);
    write("Reflex", 0, LANES.reflex + BAR / 2);
    write("Health", 0, VITALS.top + 24, "bad");
    write("Food", 0, VITALS.top + 42, "food");
    write("Height", 0, HEIGHTS.top + HEIGHTS.height / 2);
    brush.save();
    Object.assign(brush, { textAlign: "right", font: `10px ${themed("font")}` });
    for (const [{ top, height }, upper, lower] of [[VITALS, 20, 0], [HEIGHTS, high, low]]) {
      write(upper, GUTTER - 5, top + 3);
      write(lower, GUTTER - 5, top + height - 2);
    }
    brush.textAlign = "center";
    const step = TICK_SECONDS.find((each) => each * this.scale > 64) ?? length;
    for (let at = Math.ceil(this.from / step) * step; this.x(at) < width - 20; at += step) {
      write(clock(at), this.x(at), AXIS);
      brush.fillStyle = themed("line");
      brush.fillRect(this.x(at), VITALS.top, 1, AXIS - VITALS.top - 10);
    }
    brush.restore();
  }

  drawSpan(span) {
    const { brush } = this;
    const [left, right] = [Math.max(this.x(span.start), GUTTER - 4), this.x(span.end)];
    if (right < GUTTER || left > this.width) return;
    const [top, size] = [LANES[span.lane], Math.max(right - left - 1, 1.5)];
    const isGoal = span.lane === "goal";
    brush.fillStyle = isGoal ? themed("goal") : colourOf(span.lane, span.name);
    brush.beginPath();
    brush.roundRect(left, top, size, BAR, 3);
    brush.fill();
    if (span.ok === false) {
      brush.fillStyle = themed("bad");
      brush.fillRect(left, top + BAR + 1, Math.max(size, 3), 3);
    }
    const label = [span.text, spoken(span.name)]
      .slice(0, isGoal ? 1 : 2)
      .find((text) => size > 24 && brush.measureText(text).width + 10 < size);
    brush.fillStyle = isGoal ? themed("ink") : "#ffffff";
    if (label) brush.fillText(label, left + 6, top + BAR / 2 + 0.5);
  }

  drawCurve(key, { top, height }, [low, high], colour, isFilled = false) {
    const brush = Object.assign(this.brush, { strokeStyle: colour, fillStyle: colour, lineWidth: 1.75 });
    const y = (sample) => top + 2 + (height - 4) * (1 - clamp((sample[key] - low) / (high - low), 0, 1));
    const samples = this.run.track.filter((sample) => sample[key] !== null);
    brush.beginPath();
    samples.forEach((sample, index) => {
      const x = this.x(sample.time);
      if (this.run.is_sketch) return brush.fillRect(x - 2, y(sample) - 2, 4, 4);
      if (index > 0 && key !== "y") brush.lineTo(x, y(samples[index - 1]));
      brush.lineTo(x, y(sample));
    });
    brush.stroke();
    if (!isFilled || !samples.length) return;
    for (const end of [samples.at(-1), samples[0]]) brush.lineTo(this.x(end.time), top + height);
    Object.assign(brush, { fillStyle: `${colour}2c` }).fill();
  }
}

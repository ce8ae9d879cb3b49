// Where the time went, the plans, and the log.

const ROWS_AT_ONCE = 500;

const section = (title, ...content) => make("section", make("h3", title), ...content);
const timeLink = (time) => button(".time", clock(time), () => seek(time));

function timeSpent(run) {
  const rows = run.spent.map(([lane, name, seconds]) => {
    const bar = { width: `${(100 * seconds) / run.spent[0][2]}%`, background: colourOf(lane, name) };
    return [
      make("span", spoken(name), lane === "reflex" && make("small", " reflex")),
      make(".meter", styled(make("i"), bar)),
      make("span.number", lasting(seconds)),
      make("span.number.dim", `${Math.round((100 * seconds) / run.seconds)}%`),
    ];
  });
  return section("Where the time went", make(".spent", rows.flat()));
}

function planRow(plan) {
  const price = plan.calls ? `${counted(plan.calls, "call")}, ${dollars(plan.cost)}` : "no model";
  const steps = plan.steps.length > 0 && make("ol", plan.steps.map((step) => make("li", step)));
  const heading = make("", make(plan.ok ? "b" : "b.bad", plan.goal), make("small", ` ${price}`));
  return make(".row", timeLink(plan.time), make("", heading, make(".dim", plan.text), steps));
}

function callRow(call) {
  const [asked, answered] = call.tokens;
  const usage = `${asked} + ${answered} tokens, ${lasting(call.seconds)}, ${dollars(call.cost)}`;
  const details = make(
    "details",
    make("summary", call.model || "model", make("small", ` ${usage}`), make(".bad", call.fault)),
    make("pre", call.question),
    make("pre", call.answer),
  );
  return make(".row", timeLink(call.time), details);
}

function plans(run) {
  const rows = [
    ...run.model_calls.map((call) => [call.time, callRow(call)]),
    ...run.plans.map((plan) => [plan.time, planRow(plan)]),
  ].sort(([a], [b]) => a - b);
  const total = run.calls
    ? `${counted(run.calls, "model call")} for ${dollars(run.cost)}.`
    : "No model was called.";
  return section("Plans and cost", make("p.dim", total), make(".rows", rows.map(([, row]) => row)));
}

function logEntries(run) {
  const ofSpans = run.spans.map((span) => ({
    time: span.start,
    kind: span.lane,
    isTrouble: span.ok === false || span.lane === "reflex",
    content: () => [
      dot(span.lane, span.name),
      span.lane === "goal" ? make("b", span.text) : span.text,
      make("small", ` ${lasting(span.end - span.start)}`),
      span.ok === false && make(".bad", span.reason),
    ],
  }));
  const ofMarks = run.marks.map(({ time, kind, text }) => {
    const isTrouble = !["chat", "notice", "logout"].includes(kind);
    const content = () => [make(isTrouble ? "span.tag.bad" : "span.tag", kind), make("bdi", text)];
    return { time, kind, isTrouble, content };
  });
  return [...ofSpans, ...ofMarks].sort((a, b) => a.time - b.time);
}

function log(run) {
  const entries = logEntries(run);
  const rows = make(".rows");
  const extend = (rest) => {
    const row = ({ time, content }) => make(".row", timeLink(time), make("", content()));
    rows.append(...rest.slice(0, ROWS_AT_ONCE).map(row));
    if (rest.length <= ROWS_AT_ONCE) return;
    const more = button("", `${rest.length - ROWS_AT_ONCE} more`, () => {
      more.remove();
      extend(rest.slice(ROWS_AT_ONCE));
    });
    rows.append(more);
  };
  const filters = {
    All: entries,
    Trouble: entries.filter((entry) => entry.isTrouble),
    Chat: entries.filter((entry) => ["chat", "notice"].includes(entry.kind)),
  };
  const tabs = Object.entries(filters).map(([name, chosen]) =>
    button(".tab", `${name} ${chosen.length}`, ({ target }) => {
      for (const tab of tabs) tab.ariaPressed = tab === target;
      rows.replaceChildren();
      extend(chosen);
    }),
  );
  tabs[0].click();
  return section("Log", make(".tabs", tabs), rows);
}

/* global LABELS, WORDS, $, element, say, sum, figure, fewValues, rareTogether */
/* exported showWhy */
/** The log of each outcome's prior times the steps' figures. */
function logProducts(priors, steps) {
  return priors.map((prior, outcome) => steps.reduce((score, { logs }) => score + logs[outcome], Math.log(prior)));
}

function logSum(logs) {
  const top = Math.max(...logs);
  return top + Math.log(sum(logs.map((log) => Math.exp(log - top))) || 1);
}

/** What a step adds to the log odds of one outcome against the rest, when it comes after `scores`. */
function change({ logs }, scores, outcome) {
  const rivals = (figures) => logSum(figures.filter((_, other) => other !== outcome));
  return logs[outcome] - rivals(scores.map((score, other) => score + logs[other])) + rivals(scores);
}

/** Each step is weighed as if it came last, so that taking its answer away would move the result the other way. */
function reasonFor(step, { steps, priors, focus: [outcome] }) {
  const alone = change(step, priors.map(Math.log), outcome);
  if (step.logs[outcome] === -Infinity) return { step, log: -Infinity, effect: WORDS.rules_out };
  if (alone === Infinity) return { step, log: alone, effect: WORDS.rules_in };
  const last = change(step, logProducts(priors, steps.filter((other) => other !== step)), outcome);
  const log = isFinite(last) ? last : alone || 0;
  const excluded = LABELS.filter((_, other) => step.logs[other] === -Infinity).join(", ");
  if (excluded && !isFinite(last)) return { step, log: Infinity, effect: say("excludes", { outcomes: excluded }) };
  const times = Math.exp(Math.abs(log));
  const factor = (log < 0 ? "÷" : "×") + (times > 999 ? "1000+" : figure(times, 2));
  return { step, log, effect: say("odds", { factor }) };
}

function fewCases({ question, slot }, outcome) {
  if (!question.counts) return question.cases && fewValues(question, outcome);
  const row = question.counts[slot];
  if (!row) return WORDS.very_few_cases;
  if (row[outcome] >= 5 && sum(row) >= 10) return;
  return say("few_cases", { count: figure(row[outcome], 6), total: figure(sum(row), 6), outcome: LABELS[outcome] });
}

function reasonRow({ step, log, effect }, outcome) {
  const bar = element("i", log < 0 ? "pull against" : "pull");
  bar.style.width = `${Math.min(50, 17 * Math.abs(log))}%`;
  const label = element("span", "");
  for (const { question, text } of step.answers) {
    label.append(`${label.firstChild ? " + " : ""}${question.label} `, element("b", "", text));
  }
  const note = step.answers.map((answer) => fewCases(answer, outcome)).find(Boolean)
    ?? (step.answers[1] && rareTogether(step, outcome));
  const cells = [label, element("i", "axis", bar), element("small", "", effect), element("em", "", note ?? "")];
  return element("li", "", ...cells);
}

function showWhy(state) {
  const [outcome] = state.focus;
  const reasons = state.steps.map((step) => reasonFor(step, state));
  reasons.sort((a, b) => Math.abs(b.log) - Math.abs(a.log) || 0);
  const rows = reasons.map((reason) => reasonRow(reason, outcome));
  const weaker = rows.splice(6);
  $("why-title").textContent = say("why", { outcome: LABELS[outcome] });
  $("why").replaceChildren(...rows);
  $("weaker").hidden = !weaker.length;
  $("weaker").firstChild.textContent = say("weaker", { count: weaker.length });
  $("weaker").lastChild.replaceChildren(...weaker);
}

/* global LABELS, WORDS, $, element, table, say, sum, figure, percent, inOrder */
/* exported showWhy, showWorking */
const answersIn = (step, known) => known.filter(({ question }) => step.predictors.includes(question.name));

/** How many times a step multiplies the prior odds of one outcome against the rest. */
function oddsRatio(step, priors, outcome) {
  const logs = inOrder(step.logLikelihoods);
  const top = Math.max(...logs);
  const others = priors.map((prior, other) => (other === outcome ? 0 : prior));
  return (Math.exp(logs[outcome] - top) * sum(others)) / sum(others.map((prior, other) => prior * Math.exp(logs[other] - top)));
}

function fewCases({ question: { counts, curves }, slot }, outcome) {
  const row = counts?.[slot];
  const values = { count: row?.[outcome] ?? curves?.[outcome].cases, total: row && sum(row), outcome: LABELS[outcome] };
  if (row ? values.count < 5 || values.total < 10 : (values.count ?? 10) < 10) return say(row ? "few_cases" : "few_values", values);
}

function showWhy({ known, steps, priors, focus: [outcome] }) {
  const reasons = steps.map((step) => ({ step, log: Math.log(oddsRatio(step, priors, outcome)) || 0 }));
  reasons.sort((a, b) => Math.abs(b.log) - Math.abs(a.log) || 0);
  const rows = reasons.slice(0, 6).map(({ step, log }) => {
    const answers = answersIn(step, known);
    const times = Math.exp(Math.abs(log));
    const factor = (log < 0 ? "÷" : "×") + (times > 999 ? "1000+" : figure(times, 2));
    const isCertain = inOrder(step.logLikelihoods).includes(-Infinity) && times === Infinity;
    const bar = element("i", log < 0 ? "pull against" : "pull");
    bar.style.width = `${Math.min(50, 14 * Math.abs(log))}%`;
    const label = answers.flatMap(({ question, text }, index) => [`${index ? " + " : ""}${question.label} `, element("b", "", text)]);
    const effect = isCertain ? WORDS[log < 0 ? "rules_out" : "rules_in"] : say("odds", { factor });
    const note = answers.map((answer) => fewCases(answer, outcome)).find(Boolean);
    return element("li", "", element("span", "", ...label), element("i", "axis", bar), element("small", "", effect), element("em", "", note ?? ""));
  });
  if (reasons.length > 6) rows.push(element("li", "", element("em", "hint", say("weaker", { count: reasons.length - 6 }))));
  $("why-title").textContent = say("why", { outcome: LABELS[outcome] });
  $("why").replaceChildren(...rows);
}

function showWorking({ known, steps, priors, shares }, outcomes) {
  const row = (label, cell) => [label, ...outcomes.map(cell)];
  const stepRow = (step) => {
    const logs = inOrder(step.logLikelihoods);
    const label = answersIn(step, known).map(({ question, text }) => `${question.label} ${text}`).join(" + ");
    return row(label, (outcome) => `× ${figure(Math.exp(logs[outcome]), 4)}`);
  };
  $("working").append(table(WORDS.working, [
    row("", (outcome) => LABELS[outcome]),
    row(WORDS.priors, (outcome) => figure(100 * priors[outcome], 4)),
    ...steps.map(stepRow),
    row("→", (outcome) => percent(shares[outcome], outcome)),
  ]));
}

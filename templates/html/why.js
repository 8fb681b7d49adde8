/* global LABELS, WORDS, $, element, say, sum, figure, inOrder, fewValues, rareTogether */
/* exported showWhy */
const answersIn = (step, known) => known.filter(({ question }) => step.predictors.includes(question.name));

/** The log odds of one outcome against the rest. */
function logOdds(scores, outcome) {
  const others = scores.filter((_, other) => other !== outcome);
  const top = Math.max(...others);
  return scores[outcome] - top - Math.log(sum(others.map((score) => Math.exp(score - top))) || 1);
}

/** What each step adds to those log odds, when the steps are taken in this order. */
function changes(steps, priors, outcome) {
  let scores = priors.map(Math.log);
  return steps.map((step) => {
    const before = logOdds(scores, outcome);
    scores = inOrder(step.logLikelihoods).map((log, index) => log + scores[index]);
    return logOdds(scores, outcome) - before || 0;
  });
}

function fewCases({ question, slot }, outcome) {
  const row = question.counts?.[slot];
  if (!row) return question.curves && fewValues(question, outcome);
  if (row[outcome] < 5 || sum(row) < 10) return say("few_cases", { count: row[outcome], total: sum(row), outcome: LABELS[outcome] });
}

function showWhy({ known, steps, priors, focus: [outcome] }) {
  // Beyond two outcomes the order matters, so take the mean of both ways.
  const backward = changes([...steps].reverse(), priors, outcome).reverse();
  const reasons = changes(steps, priors, outcome).map((log, index) => ({ step: steps[index], log: (log + backward[index]) / 2 }));
  reasons.sort((a, b) => Math.abs(b.log) - Math.abs(a.log) || 0);
  const rows = reasons.slice(0, 6).map(({ step, log }) => {
    const answers = answersIn(step, known);
    const times = Math.exp(Math.abs(log));
    const factor = (log < 0 ? "÷" : "×") + (times > 999 ? "1000+" : figure(times, 2));
    const bar = element("i", log < 0 ? "pull against" : "pull");
    bar.style.width = `${Math.min(50, 17 * Math.abs(log))}%`;
    const label = answers.flatMap(({ question, text }, index) => [`${index ? " + " : ""}${question.label} `, element("b", "", text)]);
    const effect = !isFinite(log) ? WORDS[log < 0 ? "rules_out" : "rules_in"] : say("odds", { factor });
    const note = answers.map((answer) => fewCases(answer, outcome)).find(Boolean) || (answers[1] && rareTogether(step, answers, outcome));
    return element("li", "", element("span", "", ...label), element("i", "axis", bar), element("small", "", effect), element("em", "", note || ""));
  });
  if (reasons.length > 6) rows.push(element("li", "", element("em", "hint", say("weaker", { count: reasons.length - 6 }))));
  $("why-title").textContent = say("why", { outcome: LABELS[outcome] });
  $("why").replaceChildren(...rows);
}

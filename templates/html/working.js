/* global LABELS, WORDS, $, table, figure, percent, inOrder, answersIn */
/* exported showWorking */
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

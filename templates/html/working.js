/* global LABELS, WORDS, $, table, figure, percent, ranked, logProducts, logSum */
/* exported showWorking */
/** A product may be too small or too great for a float. */
function fromLog(log) {
  const power = Math.floor(log / Math.LN10);
  if (Math.abs(power) < 300 || !isFinite(power)) return figure(Math.exp(log), 4);
  return `${figure(Math.exp(log - power * Math.LN10), 4)}e${power}`;
}

function showWorking({ steps, priors, shares }) {
  const row = (label, cell) => [label, ...ranked(shares).map(cell)];
  const stepRow = ({ answers, logs }) => {
    const label = answers.map(({ question, text }) => `${question.label} ${text}`).join(" + ");
    return row(label, (outcome) => `× ${fromLog(logs[outcome])}`);
  };
  const products = logProducts(priors.map((prior) => 100 * prior), steps);
  $("working").append(table(WORDS.working, [
    row("", (outcome) => LABELS[outcome]),
    row(WORDS.priors, (outcome) => figure(100 * priors[outcome], 4)),
    ...steps.map(stepRow),
    row(WORDS.product, (outcome) => fromLog(products[outcome])),
    [WORDS.product_sum, fromLog(logSum(products))],
    row(WORDS.product_share, (outcome) => percent(shares[outcome], outcome)),
  ]));
}

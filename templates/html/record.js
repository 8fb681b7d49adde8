/* global LABELS, WORDS, $, figure, percent, settingName */
/* exported recordOf */
/** What is copied and printed with a result. */
function recordOf(answers, { shares, priors }) {
  const list = (text) => LABELS.map((label, outcome) => `${label} ${text(outcome)}`).join("; ");
  return [
    list((outcome) => percent(shares[outcome], outcome)),
    ...answers.filter(({ text }) => text).map(({ question, text }) => `${question.label.replace(/[?:]$/, "")}: ${text}`),
    $("progress").textContent,
    `${WORDS.priors} (${settingName()}): ${list((outcome) => figure(100 * priors[outcome], 4))}`,
    $("version").textContent,
    ...($("overdue")?.hidden === false ? [$("overdue").textContent] : []),
    // The Swedish form is the international one: 2030-01-31 14:05:00.
    `${WORDS.time}: ${new Date().toLocaleString("sv", { timeZoneName: "short" })}`,
  ];
}

/* global LABELS, WORDS, $, figure, percent, isolated, settingName */
/* exported recordOf */
const byLabel = (text) => LABELS.map((label, outcome) => `${label} ${text(outcome)}`).join("; ");

/** What is copied and printed with a result. */
function recordOf(answers, { shares, priors }) {
  const answered = answers.filter(({ text }) => text);
  return [
    byLabel((outcome) => percent(shares[outcome], outcome)),
    ...answered.map(({ question, text }) => `${question.label.replace(/[?:]$/, "")}: ${text}`),
    $("progress").textContent,
    `${WORDS.priors} (${settingName()}): ${byLabel((outcome) => figure(100 * priors[outcome], 4))}`,
    $("version").textContent,
    // The Swedish form is the international one: 2030-01-31 14:05:00.
    `${WORDS.time}: ${isolated(new Date().toLocaleString("sv", { timeZoneName: "short" }))}`,
  ];
}

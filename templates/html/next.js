/* global $, sum, linkTo, givenPartners */
/* exported showNext */
/** The mutual information between an answer and the outcome. */
function information(likelihoods, shares) {
  return sum(likelihoods.map((row) => {
    const chance = sum(row.map((likelihood, outcome) => likelihood * shares[outcome]));
    return sum(row.map((likelihood, outcome) => likelihood * shares[outcome] * Math.log2(likelihood / chance) || 0));
  }));
}

function showNext(answers, { known, shares }) {
  let [best, most] = [null, 1e-6];
  for (const { question } of answers.filter(({ isOpen }) => shares && isOpen)) {
    const bits = information(typeof givenPartners === "function" ? givenPartners(question, known) : question.likelihoods, shares);
    if (bits > most) [best, most] = [question, bits];
  }
  $("advice").hidden = !best;
  $("next").replaceChildren(best ? linkTo(best, best.label) : "");
}

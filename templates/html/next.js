/* global $, sum, linkTo, weighed */
/* exported showNext */
const columnSums = (rows) => rows[0]?.map((_, column) => sum(rows.map((row) => row[column])));

/** The mutual information between an answer and the outcome. `chances` has a row for each answer. */
function information(chances) {
  const shares = columnSums(chances);
  const total = sum(chances.map(sum));
  const bits = (row) => {
    const answer = sum(row) / total;
    return sum(row.map((chance, outcome) => chance * Math.log2(chance / answer / shares[outcome]) || 0));
  };
  return sum(chances.map(bits)) / total || 0;
}

function showNext(answers, state) {
  const outlook = ({ question }) => {
    const chances = question.samples.map(([, row]) => row.map((chance, outcome) => chance * state.shares[outcome]));
    return { question, chances, bits: information(chances) };
  };
  const byBits = (a, b) => b.bits - a.bits;
  const open = answers.filter(({ isOpen }) => isOpen && state.shares).map(outlook).sort(byBits);
  const best = weighed(open, state).sort(byBits).find(({ bits }) => bits > 1e-6)?.question;
  $("advice").hidden = !best;
  $("next").replaceChildren(best ? linkTo(best, best.label) : "");
}

/* global LABELS, IS_TEXTBOOK, classify, say, inputOf, inOrder, sum, readPriors, information, columnSums */
/* exported weighed, rareTogether */
const MOST_QUESTIONS_TRIED = 24;
const BALANCING_ROUNDS = 20;
const FEW_TOGETHER = 5;

/** The outlook of the most promising questions, by what the model would say to each answer. */
function weighed(outlooks, { known, shares }) {
  const [input, options] = [inputOf(known), readPriors()];
  const resultOf = (name, value) => {
    try {
      return inOrder(classify({ ...input, [name]: value }, options).probabilities);
    } catch {
      return shares.map(() => 0);
    }
  };
  return outlooks.slice(0, MOST_QUESTIONS_TRIED).map(({ question, chances }) => {
    const results = question.samples.map(([value]) => resultOf(question.name, value));
    return { question, bits: information(balanced(results, chances.map(sum), shares)) };
  });
}

/**
 * Weighs each answer's result so that their mean nears the present `shares`. An answer that would contradict those
 * already given then gets little weight, and a question that only repeats them is not advised.
 */
function balanced(results, weights, shares) {
  const weigh = () => results.map((row, index) => row.map((share) => share * weights[index]));
  for (let round = 0; round < BALANCING_ROUNDS; round++) {
    const chances = weigh();
    const means = columnSums(chances);
    weights = chances.map((row) => sum(row.map((chance, outcome) => (chance * shares[outcome]) / means[outcome] || 0)));
  }
  return weigh();
}

/** A note if, by the model's own figures, few of the outcome's cases, or of all the others, gave a step's answers. */
function rareTogether(step, focus) {
  if (!step.answers.every(({ question }) => question.counts)) return;
  const cases = LABELS.map((_, outcome) => casesTogether(step, outcome));
  const note = (rare) => say("rare_together", { outcome: rare.slice(0, 3).join(", ") + (rare[3] ? "…" : "") });
  if (cases[focus] < FEW_TOGETHER) return note([LABELS[focus]]);
  if (sum(cases) - cases[focus] < FEW_TOGETHER) return note(LABELS.filter((_, other) => other !== focus));
}

function casesTogether({ answers, logs }, outcome) {
  const total = Math.min(...answers.map(({ question }) => sum(question.counts.map((row) => row?.[outcome] ?? 0))));
  if (IS_TEXTBOOK) return total * Math.exp(logs[outcome]);
  return answers.reduce((cases, { question, slot }) => (cases * question.counts[slot][outcome]) / total, total);
}

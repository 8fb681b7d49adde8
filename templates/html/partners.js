/* global OUTCOMES, LABELS, STEPS, IS_LEARNT, say, explain, questions, inputOf, inOrder, sum */
/* exported givenPartners, rareTogether */
const partnersOf = questions.map(({ index }) => new Set(STEPS.filter((step) => step.includes(index)).flat()));

/** What some answers add to each outcome's log score. */
function evidenceFrom(answers) {
  try {
    const steps = explain(inputOf(answers), { priors: "equal" }).steps.map((step) => inOrder(step.logLikelihoods));
    return OUTCOMES.map((_, outcome) => sum(steps.map((logs) => logs[outcome])));
  } catch {
    return OUTCOMES.map(() => -Infinity);
  }
}

/** A value in a slot: the level, or the middle of the band. */
function valueIn({ levels, cuts, range = [-Infinity, Infinity] }, slot) {
  if (levels) return levels[slot];
  const step = (cuts.at(-1) - cuts[0]) / cuts.length || 1;
  const middle = ((cuts[slot - 1] ?? cuts[0] - step) + (cuts[slot] ?? cuts.at(-1) + step)) / 2;
  return Math.min(Math.max(middle, range[0]), range[1]);
}

/** A question's likelihoods given the answers that it is scored with, so that one which repeats them is not advised. */
function givenPartners(question, known) {
  const partners = known.filter((answer) => partnersOf[question.index].has(answer.question.index));
  if (!partners.length || question.likelihoods.length > 50) return question.likelihoods;
  const key = JSON.stringify(inputOf(partners));
  if (question.given?.key !== key) {
    const before = evidenceFrom(partners);
    const rows = question.likelihoods.map((row, slot) => {
      const answer = { question, value: valueIn(question, slot) };
      const [alone, after] = [evidenceFrom([answer]), evidenceFrom([...partners, answer])];
      return row.map((likelihood, outcome) => likelihood * Math.exp(after[outcome] - before[outcome] - alone[outcome]) || 0);
    });
    const totals = OUTCOMES.map((_, outcome) => sum(rows.map((row) => row[outcome])));
    question.given = { key, rows: rows.map((row) => row.map((likelihood, outcome) => likelihood / totals[outcome] || 0)) };
  }
  return question.given.rows;
}

/** A note if, by the model's own figures, under five of the outcome's cases, or of all the others, gave a step's answers. */
function rareTogether(step, answers, focus) {
  if (!answers.every(({ question }) => question.counts)) return;
  const cases = OUTCOMES.map((_, outcome) => casesTogether(step, answers, outcome));
  const rare = cases[focus] < 5 ? [LABELS[focus]] : sum(cases) - cases[focus] < 5 ? LABELS.filter((_, other) => other !== focus) : [];
  if (rare.length) return say("rare_together", { outcome: rare.slice(0, 3).join(", ") + (rare[3] ? "…" : "") });
}

function casesTogether(step, answers, outcome) {
  const total = Math.min(...answers.map(({ question }) => sum(question.counts.map((row) => row[outcome]))));
  const share = IS_LEARNT
    ? answers.reduce((product, { question, slot }) => (product * question.counts[slot][outcome]) / total, 1)
    : Math.exp(inOrder(step.logLikelihoods)[outcome]);
  return share * total;
}

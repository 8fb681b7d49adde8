/* global OUTCOMES, LABELS, WORDS, explain, ClassifyError, $, element, say, tied, frequency, percent */
/* global inputOf, linkTo, readPriors, decide */
/* exported assess, showHeadline, showBars */
const inOrder = (byOutcome) => OUTCOMES.map((outcome) => byOutcome[outcome]);

/** The result, or the `problem` that stands in its way. */
function assess(answers) {
  const known = answers.filter(({ value }) => value !== undefined);
  const wrong = answers.find(({ error }) => error);
  if (wrong) return { known, wrong, problem: say("correct", { question: wrong.question.label }) };
  try {
    const { probabilities, priors, steps, action } = explain(inputOf(known), readPriors());
    const shares = inOrder(probabilities);
    if (!steps.length) return { known, shares, problem: known.length ? WORDS.no_evidence : WORDS.no_answers };
    return { known, shares, steps, priors: inOrder(priors), ...decide(shares, action) };
  } catch (error) {
    return { known, problem: error instanceof ClassifyError ? WORDS[error.code] : $("check-failed").textContent };
  }
}

/** Returns the same in a few lines of text. */
function showHeadline({ known, wrong, problem, shares, priors, focus, action, reason = "", isUrgent }) {
  if (problem) {
    $("headline").replaceChildren(element("p", "empty", element("b", "", WORDS.no_result), wrong ? linkTo(wrong.question, problem) : problem));
    return [problem];
  }
  const [nodes, lines] = [[], []];
  const add = (text, node = element("p", "notice", text)) => lines.push(text) && nodes.push(node);
  if (action) add(action, element("p", isUrgent ? "action urgent" : "action", element("b", "", action), reason));
  for (const { question } of known.filter(({ doubt }) => doubt)) add(say("check", { question: question.label }));
  const [outcome, leaders] = [focus[0], tied(shares)];
  const tie = leaders.length > 1 && say("tie", { outcomes: leaders.map((leader) => LABELS[leader]).join(", ") });
  const isShared = tie && leaders.includes(outcome);
  const [name, now] = [isShared ? tie : LABELS[outcome], frequency(shares[outcome], outcome)];
  const rest = isShared ? WORDS.each : say("like_this", { frequency: frequency(priors[outcome], outcome) });
  add(`${name}: ${now}`, element("p", "lead", element("b", "", name), " ", element("strong", "", now), " ", rest));
  if (tie && !isShared) add(tie);
  $("headline").replaceChildren(...nodes);
  return lines;
}

/** Shows the leading outcomes, or all, in the model's order, and returns them. */
function showBars({ shares, priors, focus }) {
  const all = [...shares.keys()];
  const leading = [...focus, ...[...all].sort((a, b) => shares[b] - shares[a]).slice(0, 5)];
  const shown = all.filter((outcome) => ($("all")?.checked ?? true) || leading.includes(outcome));
  const row = (outcome) => {
    const bar = element("i", "bar");
    bar.style.cssText = `--now: ${100 * shares[outcome]}%; --before: ${100 * priors[outcome]}%`;
    return element("li", focus.includes(outcome) ? "focus" : "", element("span", "", LABELS[outcome]), bar, element("b", "", percent(shares[outcome], outcome)));
  };
  $("bars").replaceChildren(...shown.map(row));
  return shown;
}

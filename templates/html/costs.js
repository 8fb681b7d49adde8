/* global COSTS, LABELS, WORDS, say, tied */
/* exported decide */
/** The result is about the outcomes that it would cost most to miss. */
function decide(shares) {
  const focus = tied(shares.map((share, outcome) => share * COSTS[outcome]));
  const outcomes = focus.map((outcome) => LABELS[outcome]).join(" / ");
  return { focus, action: say("act_on", { outcomes }), reason: WORDS.act_on_reason };
}

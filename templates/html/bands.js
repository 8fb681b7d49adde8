/* global BANDS, LABELS, TIE, say, figure */
/* exported decide */
/** The result is about the outcome whose band applies or, failing that, the one nearest to a band. */
function decide(shares, action) {
  const reach = (band) => shares[band.outcome] / band.atLeast;
  const band = BANDS.find(({ outcome, atLeast }) => shares[outcome] >= atLeast * TIE);
  if (!band) return { focus: [BANDS.reduce((a, b) => (reach(b) > reach(a) ? b : a)).outcome], action };
  const reason = say("at_least", { outcome: LABELS[band.outcome], count: figure(100 * band.atLeast) });
  return { focus: [band.outcome], action, reason, isUrgent: true };
}

/* global BANDS, LABELS, TIE, say, figure */
/* exported decide, rounded */
/** The result is about the outcome whose band applies or, failing that, the one nearest to a band. */
function decide(shares, action) {
  const reach = (band) => shares[band.outcome] / band.atLeast;
  const band = BANDS.find(({ outcome, atLeast }) => shares[outcome] >= atLeast * TIE);
  if (!band) return { focus: [BANDS.reduce((a, b) => (reach(b) > reach(a) ? b : a)).outcome], action };
  const reason = say("at_least", { outcome: LABELS[band.outcome], count: figure(100 * band.atLeast) });
  return { focus: [band.outcome], action, reason, isUrgent: true };
}

/** A count in 100 that is never 0 or 100, and never rounded across an action's threshold. */
function rounded(share, outcome) {
  const edges = BANDS.filter((band) => band.outcome === outcome).map((band) => band.atLeast);
  const least = Math.min(0.01, ...edges);
  const most = Math.max(0.99, ...edges.filter((edge) => edge < 1));
  if (share < least * TIE) return { key: "fewer", count: figure(100 * least), sign: "<" };
  if (share * TIE > most) return { key: "more", count: figure(100 * most), sign: ">" };
  for (let decimals = 0; ; decimals++) {
    const count = +(100 * share).toFixed(decimals);
    const agrees = edges.every((edge) => count / 100 >= edge * TIE === share >= edge * TIE);
    if ((agrees && count % 100) || decimals > 12) return { key: "about", count: figure(count) };
  }
}

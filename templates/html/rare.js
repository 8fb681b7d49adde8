/* global SETTINGS, figure */
/* exported rarely */
/** An outcome that is rare to begin with would stay at "fewer than 1 in 100", whatever the answers did. */
function rarely(share, outcome) {
  if (SETTINGS.own[outcome] >= 0.01 || share < 1e-6) return;
  return { key: "one_in", count: figure(1 / share, 2), inHundred: figure(100 * share, 2) };
}

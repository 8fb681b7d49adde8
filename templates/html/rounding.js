/* global TIE, WORDS, rarely */
/* exported rounded */
/** A count in 100 that is never 0 or 100. */
function rounded(share, outcome) {
  if (share < 0.01 * TIE) return (WORDS.one_in && rarely(share, outcome)) || { key: "fewer", count: 1, sign: "<" };
  if (share * TIE > 0.99) return { key: "more", count: 99, sign: ">" };
  return { key: "about", count: Math.round(100 * share) };
}

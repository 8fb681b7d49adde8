/* global TIE */
/* exported rounded */
/** A count in 100 that is never 0 or 100. */
const rounded = (share) => (share < 0.01 * TIE ? ["fewer", 1, "<"] : share * TIE > 0.99 ? ["more", 99, ">"] : ["about", Math.round(100 * share), ""]);

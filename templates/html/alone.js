/* exported weighed */
/** Each answer counts alone, so its own likelihoods say all that it would tell. */
const weighed = (outlooks) => outlooks;

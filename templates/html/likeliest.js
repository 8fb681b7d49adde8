/* global EVENT, tied */
/* exported decide */
/** With no action to take, the result is about the event or, beyond two outcomes, the likeliest. */
const decide = (shares) => ({ focus: EVENT === null ? tied(shares) : [EVENT] });

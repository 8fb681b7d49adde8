/* global tied */
/* exported decide */
/** With no action to take, the result is about the likeliest outcomes. */
const decide = (shares) => ({ focus: tied(shares) });

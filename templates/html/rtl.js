/* exported isolated */
/** Keeps a unit, a date or a minus sign in its own order within right-to-left text. */
const isolated = (text) => `\u2068${text}\u2069`;

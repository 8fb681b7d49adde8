/* exported isolated */
const isolated = (text) => text;

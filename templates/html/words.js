/* global WORDS, TIE, OUTCOMES, isolated, rounded */
/* exported $, element, table, figure, plainDigits, frequency, percent, sum, tied, inOrder, setText */
const $ = (id) => document.getElementById(id);
const sum = (figures) => figures.reduce((a, b) => a + b, 0);
const inOrder = (byOutcome) => OUTCOMES.map((outcome) => byOutcome[outcome]);
const say = (key, values) => WORDS[key].replace(/\{(\w+)\}/g, (_, name) => isolated(values[name]));
const figure = (number, digits = 15) => String(+number.toPrecision(digits)).replace(".", WORDS.decimal_mark);

/** Arabic and Persian digits and marks as their Latin equals. */
function plainDigits(text) {
  const marks = { "٫": ".", "٬": " ", "−": "-" };
  return text.trim().replace(/[٠-٩۰-۹٫٬−]/g, (sign) => marks[sign] ?? sign.charCodeAt(0) % 16);
}

/** The positions that share the greatest figure. */
function tied(figures) {
  const least = Math.max(...figures) * TIE;
  return [...figures.keys()].filter((index) => figures[index] >= least);
}

/** Children are nodes or plain text, so no label can act as markup. */
function element(tag, className, ...children) {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children);
  return node;
}

/** A screen reader would repeat text that is set again. */
function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

function table(caption, rows) {
  const cell = (text, isHead) => element(isHead && text ? "th" : "td", "", element("bdi", "", text));
  const lines = rows.map((row, index) => element("tr", "", ...row.map((text) => cell(text, !index))));
  const grid = element("table", "", element("caption", "", caption), ...lines);
  return Object.assign(element("div", "scroll", grid), { tabIndex: 0 });
}

function frequency(share, outcome) {
  const { key, count } = rounded(share, outcome);
  return say(key, { count });
}

function percent(share, outcome) {
  const { count, sign = "", inHundred = count } = rounded(share, outcome);
  return isolated(sign + say("percent", { count: inHundred }));
}

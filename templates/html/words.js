/* global WORDS, TIE, rounded */
/* exported $, element, table, figure, frequency, percent, sum, tied, copy */
const $ = (id) => document.getElementById(id);
const sum = (figures) => figures.reduce((a, b) => a + b, 0);
const say = (key, values) => WORDS[key].replace(/\{(\w+)\}/g, (_, name) => values[name]);
const figure = (number, digits = 15) => String(+number.toPrecision(digits)).replace(".", WORDS.decimal_mark);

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

function table(caption, rows) {
  const cell = (text, isHead) => element(isHead && text ? "th" : "td", "", text);
  const lines = rows.map((row, index) => element("tr", "", ...row.map((text) => cell(text, !index))));
  const grid = element("table", "", element("caption", "", caption), ...lines);
  return Object.assign(element("div", "scroll", grid), { tabIndex: 0 });
}

function frequency(share, outcome) {
  const [key, count] = rounded(share, outcome);
  return say(key, { count });
}

function percent(share, outcome) {
  const [, count, sign] = rounded(share, outcome);
  return sign + say("percent", { count });
}

/** Copies rows of cells, none of which a spreadsheet will run as a formula. */
async function copy(rows, status) {
  const guard = (cell) => (/^([\t\r]|\s*[=+@-])/.test(cell) && !/^[+-]?[\d.,]+(e[+-]?\d+)?$/i.test(cell) ? `'${cell}` : cell);
  const quote = (cell) => (/["\t\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
  try {
    await navigator.clipboard.writeText(rows.map((row) => row.map(guard).map(quote).join("\t")).join("\n"));
    status.textContent = WORDS.copied;
  } catch {
    status.textContent = WORDS.not_copied;
  }
}

/* global questions */
/* exported readPasted */
/** Each row's cells, and the `text` that they came from. */
function parseRows(text, mark) {
  const rows = [];
  let row = { cells: [], text: "" };
  const cell = new RegExp(`(?:"((?:[^"]|"")*)"|([^${mark}\n]*))(${mark}|\n)`, "gy");
  for (const [whole, quoted, plain, end] of `${text}\n`.matchAll(cell)) {
    row.cells.push(plain ?? quoted.replaceAll('""', '"'));
    row.text += whole;
    if (end !== "\n") continue;
    rows.push(row);
    row = { cells: [], text: "" };
  }
  return rows;
}

/** A quote is a stray one if the lines that it would join make whole rows by themselves, or make none together. */
function unjoined({ cells, text }, mark, width) {
  const lines = text.slice(0, -1).split("\n").map((line) => parseRows(line, mark)[0].cells);
  return cells.length !== width || lines.every((line) => line.length === width) ? lines : [cells];
}

/** For each question, the columns with its name or, failing that, with something like its name or its words. */
function findColumns(header) {
  const fold = (text) => text.toLowerCase().replace(/[\s_]+/g, " ").trim();
  const isFree = (cell) => !questions.some(({ name }) => name === cell);
  return questions.map(({ name, label }) => {
    const likes = [name, label].map((text) => (cell) => fold(cell) === fold(text) && isFree(cell));
    const fits = [(cell) => cell === name, ...likes].find((test) => header.some(test));
    return [...header.keys()].filter((column) => fits?.(header[column]));
  });
}

/** The delimiter is the one that finds the most columns. In a single column, a blank line is a case. */
function readPasted(pasted) {
  const text = pasted.replace(/^\s*\n|\n+$/g, "");
  const found = (mark) => findColumns(parseRows(text.split("\n", 1)[0], mark)[0].cells).flat().length;
  const mark = ["\t", ",", ";"].reduce((a, b) => (found(b) > found(a) ? b : a));
  const [{ cells: header }, ...rest] = parseRows(text, mark);
  const rows = rest.flatMap((row) => unjoined(row, mark, header.length));
  const isCase = (cells) => header.length === 1 || cells.length > 1 || cells[0].trim();
  return { mark, header, rows: rows.filter(isCase), columns: findColumns(header) };
}

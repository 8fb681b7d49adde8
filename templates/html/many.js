/* global OUTCOMES, CHECKS, WORDS, classify, $, table, say, percent, copy, questions, inputOf, inOrder, readPriors, readTyped, doubtedMarks */
/* exported showMany */
function parseTable(text, mark) {
  const rows = [[]];
  const cell = new RegExp(`(?:"((?:[^"]|"")*)"|([^${mark}\n]*))(${mark}|\n)`, "gy");
  for (const [, quoted, plain, end] of `${text}\n`.matchAll(cell)) {
    rows.at(-1).push(plain ?? quoted.replaceAll('""', '"'));
    if (end === "\n") rows.push([]);
  }
  return rows.filter((row) => row.length > 1 || row[0]?.trim());
}

/** For each question, the columns with its name: exactly or, failing that, in any letter case. */
function findColumns(header) {
  const names = questions.map(({ name }) => name);
  const fits = (cell, name) => (header.includes(name) || names.includes(cell) ? cell === name : cell.trim().toLowerCase() === name.toLowerCase());
  return names.map((name) => [...header.keys()].filter((column) => fits(header[column], name)));
}

function scoreRow(cells, columns, doubted, options) {
  const answers = questions.map((question, index) => {
    const value = cells[columns[index][0]]?.replace(/^'(?=[=+@-])/, "") ?? "";
    return { question, ...(question.levels ? { value } : readTyped(question, value, doubted[index])) };
  });
  const wrong = answers.find(({ error }) => error);
  if (wrong) return { note: `${wrong.question.name}: ${wrong.error}` };
  try {
    const result = classify(inputOf(answers), options);
    const doubts = answers.filter(({ doubt }) => doubt).map(({ question, doubt }) => `${question.name}: ${doubt}`);
    const note = [...doubts, result.unseen.length ? say("unseen", { names: result.unseen.join(", ") }) : ""].join(" ").trim();
    return result.unknown.length + result.unseen.length < questions.length ? { result, note } : { note: note || WORDS.no_answers };
  } catch ({ code, input }) {
    return { note: (input ? `${input}: ` : "") + WORDS[code] };
  }
}

/** Scores the pasted table into the columns of `bayesc predict`, and returns what to say about it. */
function showMany() {
  const text = $("pasted").value;
  $("many-table").replaceChildren();
  $("many-copy").hidden = true;
  if (!text.trim()) return "";
  const fit = (mark) => findColumns(parseTable(text.trimStart().split("\n", 1)[0], mark)[0]).flat().length;
  const mark = ["\t", ",", ";"].reduce((a, b) => (fit(b) > fit(a) ? b : a));
  const [header, ...rows] = parseTable(text, mark);
  const columns = findColumns(header);
  const named = (test) => questions.filter(({ index }) => test(columns[index].length)).map(({ name }) => name).join(", ");
  const [absent, repeated] = [named((count) => !count), named((count) => count > 1)];
  if (repeated) return say("two_columns", { names: repeated });
  if (absent && !($("absent").checked && fit(mark))) return say("no_column", { names: absent });

  const doubted = questions.map(({ levels, index }) => !levels && doubtedMarks(rows.map((row) => row[columns[index][0]]), mark));
  const options = readPriors();
  const scored = rows.map((cells) => ({
    cells: header.map((_, column) => cells[column] ?? ""),
    ...(cells.length === header.length ? scoreRow(cells, columns, doubted, options) : { note: say("bad_row", { count: header.length }) }),
  }));
  const action = CHECKS[0].length > 2 ? ["action"] : [];
  const grid = (some, format) => [
    [...header, "predicted", ...OUTCOMES.map((outcome) => `p_${outcome}`), ...action, WORDS.note],
    ...some.map(({ cells, result, note }) => [
      ...cells,
      result?.outcome ?? "",
      ...(result ? inOrder(result.probabilities).map(format) : OUTCOMES.map(() => "")),
      ...action.map(() => result?.action ?? ""),
      note,
    ]),
  ];
  const shown = scored.slice(0, 100);
  $("many-table").append(table("", grid(shown, percent)));
  $("many-copy").hidden = false;
  $("many-copy").onclick = () => copy(grid(scored, String), $("many-status"));
  return say("many_done", { count: scored.filter(({ result }) => result).length, total: rows.length, shown: shown.length });
}

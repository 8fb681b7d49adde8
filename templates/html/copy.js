/* global WORDS, element */
/* exported copy */
/** Copies rows of cells, none of which a spreadsheet will run as a formula. */
async function copy(rows, status) {
  const isFormula = (cell) => /^([\t\r]|\s*[=+@-])/.test(cell) && !/^[+-]?[\d.,]+(e[+-]?\d+)?$/i.test(cell);
  const guard = (cell) => (isFormula(cell) ? `'${cell}` : cell);
  const quote = (cell) => (/["\t\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
  const text = rows.map((row) => row.map(guard).map(quote).join("\t")).join("\n");
  try {
    await navigator.clipboard.writeText(text);
    status.textContent = WORDS.copied;
  } catch {
    const box = Object.assign(element("textarea", "", text), { readOnly: true, rows: 4 });
    status.replaceChildren(element("label", "", WORDS.not_copied, box));
    box.focus();
    box.select();
  }
}

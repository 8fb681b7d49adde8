/* global LABELS, WORDS, classify, say, figure */
/* exported readNumberField, fewValues, doubtedMarks */
const span = ([least, most]) => ({ least: figure(least), most: figure(most) });

/** Reads a number with either decimal mark. `doubted` marks might be parting thousands, so they are not guessed at. */
function readTyped(question, typed, doubted = ",") {
  const { name, range } = question;
  const text = typed.trim().replace(/[٠-٩۰-۹]/g, (digit) => digit.charCodeAt(0) % 16).replace("٫", ".").replace("−", "-");
  const value = text.replace(",", ".");
  if (new RegExp(`^[+-]?[1-9]\\d{0,2}[${doubted}]\\d{3}$`).test(text)) {
    return { error: say("unclear_number", { whole: value.replace(".", ""), decimal: `${text}0` }) };
  }
  try {
    if (classify(Object.fromEntries([[name, value]])).unknown.includes(name)) return {};
  } catch ({ code }) {
    if (code !== "impossible") return { error: say(code, range && span(range)) };
  }
  return { value: Number(value), doubt: doubtAbout(question, Number(value)) };
}

function bandOf({ cuts, names }, slot) {
  if (names) return names[slot];
  const key = slot === 0 ? "up_to" : slot === cuts.length ? "over" : "between";
  return say(key, span([cuts[slot - 1] ?? 0, cuts[slot] ?? 0]));
}

/** Questions a number that is outside those seen by more than a quarter of their span. */
function doubtAbout({ seen, curves }, value) {
  const ends = seen ?? curves?.flatMap(({ mean, sd }) => [mean - 3 * sd, mean + 3 * sd].map((end) => +end.toPrecision(3)));
  if (!ends) return;
  const [least, most] = [Math.min(...ends), Math.max(...ends)];
  if (Math.max(least - value, value - most) > (most - least) / 4) return say("unusual", span([least, most]));
}

function readNumberField(question) {
  const { box, cuts, curves, unit } = question;
  const field = box.querySelector("input");
  const answer = field.value.trim() ? { text: WORDS.not_known, ...readTyped(question, field.value) } : { isOpen: true };
  let note = answer.text;
  if (answer.value !== undefined) {
    answer.slot = cuts.filter((cut) => cut < answer.value).length;
    answer.text = `${figure(answer.value)} ${unit ?? ""}`.trim();
    note = curves || !cuts.length ? answer.text : say("band", { band: bandOf(question, answer.slot) });
  }
  const line = box.querySelector(".note");
  note = answer.error ?? answer.doubt ?? note ?? "";
  if (line.textContent !== note) line.textContent = note;
  line.classList.toggle("doubt", !!answer.doubt);
  field.setAttribute("aria-invalid", !!answer.error);
  return answer;
}

function fewValues({ curves }, outcome) {
  const count = curves[outcome].cases;
  if (count !== null && count < 10) return say("few_values", { count, outcome: LABELS[outcome] });
}

/** The marks that may be parting thousands in a pasted column. Beside commas, a point may too. */
const doubtedMarks = (cells, delimiter) => (delimiter === ";" || cells.some((cell) => cell?.includes(",")) ? ",." : ",");

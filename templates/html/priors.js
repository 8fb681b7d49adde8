/* global OUTCOMES, LABELS, SETTINGS, WORDS, $, sum, figure, plainDigits, isolated */
/* exported readPriors, settingName, showPriorsInForce */
const priorFields = [...$("own-priors").elements];
const settingName = () => $("setting").selectedOptions[0].text;

/** The priors as an option for `classify`, which rejects any that are not valid. */
function readPriors() {
  const setting = SETTINGS[$("setting").value];
  const entries = priorFields.map((field, outcome) => {
    if (setting) field.value = figure((100 * setting[outcome]) / sum(setting), 3);
    const typed = plainDigits(field.value);
    const prior = setting?.[outcome] ?? Number(typed.replace(",", ".") || NaN);
    // In 1,000 the comma may part thousands.
    const isValid = prior >= 0 && !/^[1-9]\d*,\d{3}$/.test(typed);
    field.setAttribute("aria-invalid", !isValid);
    return [OUTCOMES[outcome], isValid ? prior : NaN];
  });
  return { priors: Object.fromEntries(entries) };
}

/** The setting's name, and typed figures if they are few enough for one line. */
function priorsInForce() {
  if (SETTINGS[$("setting").value] || LABELS.length > 3) return settingName();
  return `${settingName()} (${LABELS.map((label, outcome) => `${label} ${priorFields[outcome].value}`).join("; ")})`;
}

function showPriorsInForce() {
  const isOwn = $("setting").value === "own";
  for (const line of document.querySelectorAll(".in-force")) {
    const [name, reset] = line.children;
    name.textContent = `${WORDS.setting}: ${isolated(priorsInForce())}`;
    line.classList.toggle("changed", !isOwn);
    reset.hidden = isOwn;
    reset.onclick = () => {
      $("setting").value = "own";
      $("setting").dispatchEvent(new Event("input", { bubbles: true }));
    };
  }
}

$("own-priors").oninput = () => ($("setting").value = "edited");

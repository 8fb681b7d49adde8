/* global OUTCOMES, SETTINGS, $, sum, figure */
/* exported readPriors, settingName */
const priorFields = [...$("own-priors").elements];
const settingName = () => $("setting").selectedOptions[0].text;

/** The priors as an option for `classify`, which rejects any that are not valid. */
function readPriors() {
  const setting = SETTINGS[$("setting").value];
  const entries = priorFields.map((field, outcome) => {
    if (setting) field.value = figure((100 * setting[outcome]) / sum(setting), 3);
    const prior = setting?.[outcome] ?? Number(field.value.trim().replace(",", ".") || NaN);
    // In 1,000 the comma may part thousands.
    const isValid = prior >= 0 && !/^\s*[1-9]\d*,\d{3}\s*$/.test(field.value);
    field.setAttribute("aria-invalid", !isValid);
    return [OUTCOMES[outcome], isValid ? prior : NaN];
  });
  return { priors: Object.fromEntries(entries) };
}

$("own-priors").oninput = () => ($("setting").value = "edited");

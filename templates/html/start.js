/* global CHECKS, classify, $, element, say, copy, inOrder, readForm, readPriors, settingName, assess */
/* global showHeadline, showBars, showWhy, showWorking, showNext, showMany, recordOf */
function update() {
  readPriors();
  const answers = readForm();
  const state = assess(answers);
  const lines = showHeadline(state);
  document.body.classList.toggle("has-result", !state.problem);
  $("progress").textContent = say("answered", { count: state.known.length, total: answers.length });
  $("priors-name").textContent = settingName();
  $("summary").replaceChildren(...lines.slice(0, 2).map((line) => element("span", "", line)));
  const spoken = state.wrong ? `${state.problem}. ${state.wrong.error}` : lines.join(". ");
  if ($("announcement").textContent !== spoken) $("announcement").textContent = spoken;
  for (const id of ["bars", "why", "why-title", "working", "record", "copied"]) $(id).replaceChildren();
  showNext(answers, state);
  if (state.problem) return;
  const outcomes = showBars(state);
  showWhy(state);
  if (typeof showWorking === "function") showWorking(state, outcomes);
  const record = recordOf(answers, state);
  $("record").append(...record.map((line) => element("li", "", line)));
  return [document.title, ...lines, ...record];
}

function newCase() {
  $("form").reset();
  $("pasted").value = "";
  $("many-status").textContent = showMany();
  update();
}

function passesCheck([input, expected, action]) {
  try {
    const result = classify(input);
    return result.action === action && inOrder(result.probabilities).every((share, index) => Math.abs(share - expected[index]) < 1e-9);
  } catch {
    return false;
  }
}

function start() {
  const folds = [$("priors"), $("tables")];
  const unfold = (isOpen) => folds.forEach((fold, index) => (fold.open = isOpen[index]));
  unfold([]);
  for (const node of document.querySelectorAll(".live")) node.hidden = false;
  addEventListener("input", ({ target }) => {
    if (target.closest("#many, #priors, #setting")) $("many-status").textContent = showMany();
    update();
  });
  // Browsers bring answers back after a reload or Back.
  addEventListener("pageshow", newCase);
  addEventListener("pagehide", newCase);
  addEventListener("beforeprint", () => {
    const before = folds.map((fold) => fold.open);
    window.onafterprint = () => unfold(before);
    unfold([true, true]);
    update();
  });
  $("form").onsubmit = () => false;
  $("dock").onclick = () => {
    $("result").focus();
    $("result").scrollIntoView();
  };
  $("copy").onclick = () => copy(update().map((line) => [line]), $("copied"));
  $("print").onclick = () => print();
  $("new-case").onclick = () => {
    newCase();
    $("form").querySelector(".question :is(input, select)")?.focus();
    scrollTo(0, 0);
  };
  newCase();
}

if (CHECKS.every(passesCheck)) start();
else $("check-failed").hidden = false;
$("no-script").hidden = true;

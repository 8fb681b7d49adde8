/* global PREDICTORS, FACTS, $, element, readNumberField */
/* exported readForm, inputOf, linkTo */
const questions = PREDICTORS.map((predictor, index) => {
  const box = $(`q${index}`);
  return { ...predictor, ...FACTS[index], index, box, label: box.querySelector(".ask").textContent };
});

function readChoice({ box, levels }) {
  const choice = box.querySelector(":checked");
  if (!choice?.value) return { isOpen: true };
  const text = (choice.closest("label") ?? choice).textContent;
  return { slot: +choice.value, value: levels[choice.value], text };
}

/** An answer for each question. One that is not known has no `value`. */
const readForm = () => questions.map((question) => ({ question, ...(question.levels ? readChoice : readNumberField)(question) }));

const inputOf = (answers) => Object.fromEntries(answers.map(({ question, value }) => [question.name, value]));

function linkTo({ box }, text) {
  const button = element("button", "link", text);
  button.onclick = () => {
    box.hidden = false;
    (box.querySelector("input:checked") ?? box.querySelector("input, select")).focus();
    box.scrollIntoView({ block: "center" });
  };
  return button;
}

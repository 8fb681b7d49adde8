/* global WORDS, $, questions */
/** With no letter case, accents, spaces or punctuation. */
const squashed = (text) => text.normalize("NFKD").toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

function showMatches(text) {
  const words = text.split(/\s+/).map(squashed);
  for (const { box, label, name } of questions) {
    box.hidden = ![label, name].some((wording) => words.every((word) => squashed(wording).includes(word)));
  }
  $("no-match").textContent = questions.every(({ box }) => box.hidden) ? WORDS.no_match : "";
}

$("search").oninput = () => showMatches($("search").value);
$("form").addEventListener("reset", () => showMatches(""));

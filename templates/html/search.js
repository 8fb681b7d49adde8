/* global $, questions */
function showMatches(text) {
  const wanted = text.trim().toLowerCase();
  for (const { box, label, name } of questions) box.hidden = !`${label}\n${name}`.toLowerCase().includes(wanted);
}

$("search").oninput = () => showMatches($("search").value);
$("form").onreset = () => showMatches("");

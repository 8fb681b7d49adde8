/* global $, settingName */
// The address names the setting, so that a reload or a bookmark keeps it. It never holds anything typed.
const addressOf = (name) => `#${encodeURIComponent(name)}`;

function followAddress() {
  const named = [...$("setting").options].find(({ text }) => addressOf(text) === location.hash);
  if (named) $("setting").value = named.value;
}

$("setting").oninput = () => {
  const { value } = $("setting");
  if (value === "edited") return;
  history.replaceState(null, "", location.href.split("#")[0] + (value === "own" ? "" : addressOf(settingName())));
};
followAddress();

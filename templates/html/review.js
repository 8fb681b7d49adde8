/* global $ */
function checkReviewDate() {
  $("overdue").hidden = new Date() <= new Date(`${$("overdue").dataset.date}T23:59:59.999`);
}

// A page may be left open for days, so it looks again between cases.
checkReviewDate();
for (const event of ["reset", "visibilitychange", "beforeprint"]) addEventListener(event, checkReviewDate, true);

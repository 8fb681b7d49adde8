// A whole shift on a phone: no wrong action, and no lost work.
import assert from "node:assert/strict";
import test from "node:test";

import {
  answer, assertNoResult, build, copied, example, isInSight, model, open, paste, text, unfold,
} from "./page-support.js";

const triage = build(example("triage.yaml"));
const SMALL = { viewport: { width: 360, height: 640 } };

test("the setting survives a reload, is named beside each result, and one tap resets it", async () => {
  const page = await open(triage, SMALL);
  await page.selectOption("#setting", { label: "Hospital ward" });
  await page.reload();
  await answer(page, { "Breathing rate": "22" });
  assert.match(await text(page, "#dock"), /^Call the doctor.*Setting: Hospital ward/);
  assert.match(await text(page, "#result"), /Call the doctor.*Setting: Hospital ward/);
  await page.click("#dock .in-force button");
  assert.match(await text(page, "#dock"), /^Routine care.*Setting: Emergency department$/);
  await page.reload();
  assert.match(await text(page, "#dock"), /Setting: Emergency department$/);
});

test("typed priors are named beside the next case, and in all that is copied", async () => {
  const page = await paste(build(example("ethnicity.yaml")), "Hair\nDark", SMALL);
  assert.match(await text(page, "#dock"), /Setting: As the author gave them$/);
  await unfold(page, "priors");
  await page.locator("#own-priors input").first().fill("5");
  await page.click("#new-case");
  await answer(page, { Hair: "Dark" });
  for (const place of ["#dock", "#result", "#many"])
    assert.match(await text(page, place), /Setting: Edited by hand \(French 5; German 33.3;/);
  assert.match(await copied(page, "#copy"), /Priors \(Edited by hand\): French 9.091/);
  assert.match(await copied(page, "#many-copy"), /\tSetting\tnote\nDark\t.*\tEdited by hand \(French 5; .*\)\t$/);
  await page.click("#many .in-force button");
  assert.match(await text(page, "#many-table"), /French 56%/);
});

test("a questioned number gives no action until it is confirmed", async () => {
  const page = await open(triage, SMALL);
  for (const rate of ["0", "2", "45"]) {
    await answer(page, { "Breathing rate": rate });
    await assertNoResult(page, /Confirm or correct this answer: Breathing rate/);
    assert.doesNotMatch(await text(page, "#dock"), /Routine|Call/);
    await page.locator("#q1").getByLabel("Confirm").check();
    assert.match(await text(page, "#headline"), /^(Routine|Call).*in 100.*Unusual value: Breathing rate/);
  }
});

test("a negative age is questioned, whatever the model knows of ages", async () => {
  const banded = { cuts: [40], counts: { "up to 40": [1, 3], "over 40": [3, 1] } };
  for (const Age of [banded, { ...banded, seen: [0, 80] }, { gaussian: { mean: [30, 50], sd: [20, 20] } }]) {
    const page = await open(build(model({ outcomes: ["a", "b"], priors: "equal", predictors: { Age } })));
    await answer(page, { Age: "-10" });
    await assertNoResult(page, /Confirm or correct this answer: Age/);
  }
});

test("the second half of a double tap lands on nothing", async () => {
  const page = await open(triage, SMALL);
  await answer(page, { "Breathing rate": "26" });
  const isHeld = await page.evaluate(() => {
    document.querySelector("#see-result").click();
    const button = document.querySelector("#new-case");
    button.scrollIntoView({ block: "center" });
    const { x, y } = button.getBoundingClientRect();
    return document.elementFromPoint(x + 5, y + 5) !== button;
  });
  assert.ok(isHeld);
  await page.dblclick("#see-result");
  assert.equal(await page.inputValue("#q1-field"), "26");
  await page.dblclick("#new-case");
  await assertNoResult(page, /Answer at least one/);
});

test("a new case keeps the pasted table, and undo cannot bring the last case back", async () => {
  const page = await paste(triage, "lactate\n3", SMALL);
  await answer(page, { Alertness: "Alert", "Likely source of infection": "Chest", Lactate: "Not known" });
  await page.locator("#q0-field").pressSequentially("38.66");
  await page.keyboard.press("Backspace");
  await page.click("#new-case");
  assert.match(await text(page, "#many-status"), /^Scored 1 of 1/);
  assert.equal(await page.inputValue("#pasted"), "lactate\n3");
  for (const keys of ["Control+z", "Control+z", "Control+Shift+z"]) {
    await page.keyboard.press(keys);
    assert.equal(await page.inputValue("#q0-field"), "");
  }
  assert.equal(await page.locator(".question input:checked").count(), 0);
  await assertNoResult(page, /Answer at least one/);
});

// A phone, a phone at 200%, and two desktops at 200%.
for (const [width, height, place] of [
  [320, 640, "#summary"],
  [180, 320, "#summary"],
  [640, 400, "#summary"],
  [960, 440, ".action"],
]) {
  test(`the action and frequency stay whole and in sight while the advice is followed, at ${width} px`, async () => {
    const page = await open(triage, { viewport: { width, height } });
    await answer(page, { Temperature: "37", Alertness: "Alert", Skin: "Normal", "Systolic blood pressure": "100" });
    // A space picks the first choice: a positive marker.
    for (const [keys, action] of [
      [" ", /^Routine care. Reassess in one hour/],
      ["26", /^Call the doctor/],
    ]) {
      await page.click("#next button");
      await page.keyboard.type(keys);
      assert.match(await text(page, place), action);
      assert.ok(await isInSight(page, place));
      assert.ok(await isInSight(page, ":focus"));
    }
  });
}

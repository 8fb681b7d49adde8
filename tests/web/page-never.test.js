// What must never happen.
import assert from "node:assert/strict";
import test from "node:test";

import {
  DESKTOP, PHONE, answer, assertNoResult, bars, build, example, giving, model, open, read, text, unfold, write,
} from "./page-support.js";

const triage = build(example("triage.yaml"));
const CASE = { Temperature: "38.6", "Breathing rate": "26", Alertness: "Alert", "Likely source of infection": "Chest" };

test("a result beside invalid input", async () => {
  const page = await open(triage);
  await answer(page, CASE);
  for (const [typed, message] of [
    ["hot", /Enter a number, such as 38\./],
    ["100 °F", /Enter a number,/],
    ["386", /from 25 to 45/],
    ["0x26", /Enter a number,/],
    ["1e999", /Enter a number,/],
    ["3,600", /3600 or 3,6000/],
  ]) {
    await answer(page, { Temperature: typed });
    await assertNoResult(page, /Correct this answer: Temperature/);
    assert.match(await text(page, "#q0"), message);
  }
  await answer(page, { Temperature: "38" });
  assert.equal((await bars(page)).length, 2);
  await unfold(page, "priors");
  for (const typed of ["", "-1", "many", "1,000"]) {
    await page.locator("#own-priors input").first().fill(typed);
    await assertNoResult(page, /Priors must be numbers/);
  }
});

test("the prior shown as a result", async () => {
  const page = await open(triage);
  await assertNoResult(page, /Answer at least one question/);
  await answer(page, { Alertness: "Alert" });
  await answer(page, { Alertness: "Not known", Temperature: "n/a", "Likely source of infection": "Not known" });
  await assertNoResult(page, /Answer at least one question/);
});

const leavings = {
  "a reload": (page) => page.reload(),
  Back: async (page) => {
    await page.goto("about:blank");
    await page.goBack();
  },
};
for (const [name, leave] of Object.entries(leavings)) {
  test(`answers that survive ${name}`, async () => {
    const page = await open(triage);
    await answer(page, CASE);
    await unfold(page, "many");
    await page.check("#absent");
    await page.fill("#pasted", "temperature\n38.6");
    await leave(page);
    const values = await page.$$eval(".question :is(input:not([type]), :checked), #pasted", (fields) =>
      fields.map(({ value }) => value),
    );
    assert.equal(values.join(""), "");
    assert.doesNotMatch(await page.textContent("main"), /38\.6/);
    await assertNoResult(page, /Answer at least one/);
  });
}

test("NaN", async () => {
  const counts = { a: [5, 0], b: [0, 5] };
  const page = await open(
    build(
      model({
        outcomes: ["A", "B"],
        priors: "equal",
        smoothing: 0,
        predictors: { X: { counts }, Y: { counts }, Z: { gaussian: { mean: [0, 1], sd: [1, 1] } } },
      }),
    ),
  );
  await unfold(page, "tables");
  await answer(page, { Z: "1e200" });
  await page.getByLabel("Confirm").check();
  for (const answers of [{}, { X: "a" }, { Y: "a" }, { Z: "" }]) {
    await answer(page, answers);
    assert.doesNotMatch(await page.textContent("main"), /NaN|Infinity|undefined/);
  }
  assert.match(await text(page, "#why"), /Rules out/);
  await answer(page, { Y: "b" });
  await assertNoResult(page, /No outcome fits/);
});

test("0% or 100% by rounding", async () => {
  const page = await open(build(giving([0.004, 0.9999], { event: "ill" })));
  await answer(page, { Test: "p 0.004" });
  assert.deepEqual(await bars(page), ["<1%", ">99%"]);
  await answer(page, { Test: "p 0.9999" });
  assert.match(await text(page, "#headline"), /ill more than 99 in 100/);
});

test("a rounded figure that contradicts its action band", async () => {
  const actions = [
    [0.995, "Treat"],
    [0.1, "Call"],
    [0.074, "Watch"],
    [0.002, "Advise"],
  ].map(([least, action]) => ({ outcome: "ill", at_least: least, action }));
  const expected = [
    [0.0996, "Watch", "about 9.96"],
    [0.1, "Call", "about 10"],
    [0.0741, "Watch", "about 7.4"],
    [0.003, "Advise", "about 0.3"],
    [0.0019, "Home", "fewer than 0.2"],
    [0.9949, "Call", "about 99"],
    [0.9999, "Treat", "more than 99.5"],
  ];
  const page = await open(
    build(
      giving(
        expected.map(([share]) => share),
        { actions: [...actions, { action: "Home" }] },
      ),
    ),
  );
  for (const [share, action, figure] of expected) {
    await answer(page, { Test: `p ${share}` });
    assert.deepEqual([await text(page, ".action b"), await text(page, ".lead strong")], [action, `${figure} in 100`]);
  }
});

for (const screen of [PHONE, DESKTOP]) {
  test(`questions that move while in use, at ${screen.viewport.width} px`, async () => {
    const page = await open(triage, screen);
    const places = () =>
      page.$$eval(".question, .question input:not(.confirm *)", (nodes) =>
        nodes
          .map((node) => node.getBoundingClientRect())
          .map(({ x, y, height }) => [x, Math.round(y + scrollY), Math.round(height)]),
      );
    const before = await places();
    for (const answers of [
      CASE,
      { Temperature: "hot" },
      { Temperature: "26" },
      { Alertness: "Unresponsive", Lactate: "5" },
    ]) {
      await answer(page, answers);
      assert.deepEqual(await places(), before);
      assert.ok(
        await page.$$eval(".note", (notes) => notes.every((note) => note.scrollHeight <= note.clientHeight)),
        "a message is cut off",
      );
    }
  });
}

test("a network request, or a stored answer", async () => {
  const page = await open(triage);
  const address = page.url();
  await answer(page, CASE);
  await page.press("#q0-field", "Enter");
  assert.equal(page.url(), address);
  const stored = await page.evaluate(async () => [
    localStorage.length,
    sessionStorage.length,
    document.cookie,
    history.state,
    name,
    await indexedDB.databases(),
  ]);
  assert.deepEqual(stored, [0, 0, "", null, "", []]);
  assert.match(
    await page.getAttribute("meta[http-equiv=Content-Security-Policy]", "content"),
    /^default-src 'none';.*form-action 'none'/s,
  );
  assert.doesNotMatch(read(triage), /https?:|\b(src|href)=|url\(/);
});

test("a training row in the file", () => {
  const rows = [...Array(200).keys()].map((row) => [
    `patient-${7919 * row}`,
    (50 + 10 * (row % 2) + Math.sin(row + 1) * 7).toFixed(6),
    "ab"[row % 2],
  ]);
  const data = write("csv", ["id,mass,outcome", ...rows].join("\n"));
  for (const options of [
    ["--kind", "naive"],
    ["--numeric-model", "gaussian"],
    ["--kind", "auto"],
  ]) {
    const source = read(build(data, ...options));
    assert.match(source, /Mass/);
    assert.deepEqual(
      rows.filter(([id, mass]) => source.includes(id) || source.includes(mass)),
      [],
    );
  }
});

test("the outcome of one or two people", async () => {
  const counts = { common: [40, 60], usual: [60, 40], rare: [2, 0] };
  const file = build(
    model({ outcomes: ["ill", "well"], priors: "equal", smoothing: 1, predictors: { Job: { counts } } }),
  );
  assert.doesNotMatch(read(file), /\[2, 0\]|\(2\)/);
  const page = await open(file);
  await answer(page, { Job: "rare" });
  assert.match(await text(page, "#why"), /Rests on very few cases\.$/);
});

test("a label that acts as markup or script", async () => {
  const odd = (name) => `${name}</script><!--<b class="stray">'{count}\`\${1}$&\\`;
  const counts = { [odd("level")]: [9, 1], constructor: [1, 9] };
  const page = await open(
    build(
      model({
        about: {
          ...Object.fromEntries(
            ["title", "description", "use_for", "not_for", "version", "owner"].map((key) => [key, odd(key)]),
          ),
          sources: [odd("source")],
          strings: { why: "<b class=stray>{outcome}", print: "<b class=stray>" },
        },
        outcomes: [odd("outcome"), "__proto__"],
        priors: "equal",
        prior_settings: { [odd("setting")]: { [odd("outcome")]: 1, ["__proto__"]: 1 } },
        actions: [{ outcome: odd("outcome"), at_least: 0.5, action: odd("action") }],
        predictors: {
          ["__proto__"]: {
            question: odd("question"),
            help: odd("help"),
            stage: odd("stage"),
            source: odd("source"),
            counts,
          },
          [odd("name")]: { question: "Number", unit: odd("unit"), gaussian: { mean: [0, 1], sd: [1, 1] } },
        },
      }),
    ),
  );
  await answer(page, { [odd("question")]: odd("level"), Number: "0.5" });
  await unfold(page, "many");
  await page.check("#absent");
  await page.fill("#pasted", `__proto__\tnote\nconstructor\t${odd("cell")}`);
  assert.deepEqual(await bars(page), ["90%", "10%"]);
  assert.equal(await page.locator(".stray").count(), 0);
  assert.equal(await page.title(), odd("title"));
  const shown = await text(page, "body");
  for (const name of [
    "title",
    "use_for",
    "owner",
    "outcome",
    "action",
    "question",
    "help",
    "stage",
    "level",
    "unit",
    "cell",
  ])
    assert.ok(shown.includes(odd(name)), name);
});

test("a dead form where scripts are off", async () => {
  // Some previews strip the script, and so would show no <noscript>.
  const stripped = write("html", read(triage).replace(/<script>.*<\/script>/s, ""));
  for (const page of [await open(triage, { javaScriptEnabled: false }), await open(stripped)]) {
    assert.match(
      await text(page, "main"),
      /^The form needs JavaScript.*Emergency department 4 96.*over 38 up to 39.*Call the doctor/,
    );
    assert.equal(await page.locator(":is(input, select, button, textarea):visible").count(), 0);
  }
  assert.doesNotMatch(await text(await open(triage), "main"), /needs JavaScript/);
});

test("an overdue review without a banner", async () => {
  const page = await open(triage, { time: "2035-12-31T23:00:00Z", timezoneId: "UTC" });
  assert.equal(await page.isVisible("#overdue"), false);
  await page.clock.setFixedTime("2036-01-01T00:30:00Z");
  await page.click("#new-case");
  assert.match(await text(page, "#overdue:visible"), /due for review on 2035-12-31/);
  await page.reload();
  assert.ok(await page.isVisible("#overdue"));
});

test("a result after the self-check failed", async () => {
  const source = read(build(example("ethnicity.yaml")));
  const damaged = source.replaceAll(String(Math.log(0.3)), "-1.3");
  assert.notEqual(damaged, source);
  const page = await open(write("html", damaged));
  assert.match(await text(page, "main"), /^This page failed its own check/);
  assert.equal(await page.locator(":is(input, select, button, textarea, #result):visible").count(), 0);
});

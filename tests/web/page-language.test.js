// Pages in other languages.
import assert from "node:assert/strict";
import test from "node:test";

import {
  PHONE, answer, assertAccessible, build, copied, giving, model, open, paste, read, text, unfold,
} from "./page-support.js";

const source = read(new URL("../../templates/html/strings.jinja", import.meta.url)).replace(/"\n +~ "/g, "");
const english = [...source.matchAll(/^ +"(\w+)": "(.*)",$/gm)];
const strings = Object.fromEntries(
  english.map(([, name, words]) => [name, `نص ${words.match(/\{\w+\}/g)?.join(" ") ?? ""}`]),
);
const arabic = (unit) =>
  build(
    model({
      about: { title: "فرز", language: "ar", review_by: "2035-12-31", strings: { ...strings, decimal_mark: "٫" } },
      outcomes: ["أ", "ب"],
      priors: { أ: 0.5, ب: 99.5 },
      actions: [{ outcome: "أ", at_least: 0.025, action: "اتصل" }, { action: "انتظر" }],
      predictors: {
        سعال: { counts: { نعم: [3.5, 1], لا: [1, 3] } },
        حرارة: { unit, cuts: [-2.5], range: [-30.5, 45], counts: { "up to -2.5": [1, 3], "over -2.5": [3, 1] } },
      },
    }),
  );

test("every word can be translated, and every figure has the page's decimal mark", async () => {
  const page = await paste(arabic("درجة"), "سعال\tحرارة\nنعم\t1٫5\nلا\tس", PHONE);
  await answer(page, { سعال: "نعم", حرارة: "38" });
  await unfold(page, "tables");
  await page.waitForSelector("#working table");
  await page.evaluate(() => Object.defineProperty(navigator, "clipboard", { value: undefined }));
  await page.click("#many-copy");
  await page.waitForSelector("#many-results textarea");
  const words = (await page.textContent("main")).replace(/[0-9a-f]{12}|\d\d:\d\d:\d\d \S+/g, "");
  assert.match(words, /-2٫5/);
  assert.doesNotMatch(words, /[a-z]|\d\.\d/i);
  await assertAccessible(page);
});

test("the priors editor reads its own figures, in Arabic digits too", async () => {
  const page = await open(arabic());
  await answer(page, { سعال: "نعم" });
  await unfold(page, "priors");
  const fields = page.locator("#own-priors input");
  assert.equal(await fields.last().inputValue(), "99٫5");
  await fields.first().fill("٩٩٫٥");
  assert.match(await text(page, "#bars"), /7\d/);
});

/** The characters of the first such text in an element, from the left of the screen to the right. */
const asShown = (page, selector, wanted) =>
  page.$eval(
    selector,
    (root, wanted) => {
      const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
      while (walker.nextNode() && !walker.currentNode.data.includes(wanted));
      const [node, range] = [walker.currentNode, new Range()];
      const placed = [...wanted].map((letter, index) => {
        range.setStart(node, node.data.indexOf(wanted) + index);
        range.setEnd(node, range.startOffset + 1);
        return { letter, left: range.getBoundingClientRect().left };
      });
      return placed
        .sort((a, b) => a.left - b.left)
        .map(({ letter }) => letter)
        .join("");
    },
    wanted,
  );

test("Arabic runs from the right, and its units, minus signs and dates do not", async () => {
  const page = await open(arabic("°C"));
  assert.deepEqual(await page.$eval("html", ({ lang, dir }) => [lang, dir]), ["ar", "rtl"]);
  await answer(page, { حرارة: "-7" });
  await unfold(page, "tables");
  await page.waitForSelector("#working table");
  const places = [
    [".unit", "°C"],
    [".unit", "-30٫5"],
    [".note", "-2٫5"],
    ["#why", "-7"],
    ["#why", "°C"],
    ["#working", "-7"],
    ["#tables > .scroll:nth-of-type(3)", "(°C)"],
    ["footer", "2035-12-31"],
  ];
  for (const [selector, wanted] of places) assert.equal(await asShown(page, selector, wanted), wanted, selector);
});

test("a script in the language's tag, or the author, can say otherwise", () => {
  const direction = (about) => /<html .*dir="(\w+)"/.exec(read(build(giving([0.5], { about }))))[1];
  const abouts = [
    { language: "he-IL" },
    { language: "pa-Arab" },
    { language: "fr" },
    { language: "ar", direction: "ltr" },
  ];
  assert.deepEqual(abouts.map(direction), ["rtl", "rtl", "ltr", "ltr"]);
});

test("a copied table has the page's headings and decimal mark", async () => {
  const about = { strings: { predicted: "prédit", probability: "p({outcome})", decimal_mark: "," } };
  const page = await paste(build(giving([0.75], { about })), "Test\np 0.75");
  assert.match(
    await copied(page, "#many-copy"),
    /^Test\tprédit\tp\(ill\)\tp\(well\)\tSetting\tnote\np 0.75\till\t0,7\d+\t0,2\d+\t/,
  );
});

test("a string with an unknown name or placeholder stops the build", () => {
  const withStrings = (strings) => () => build(giving([0.5], { about: { strings } }));
  assert.throws(withStrings({ new_cas: "Neu" }), /no string `new_cas`.*new_case/);
  assert.throws(withStrings({ about: "etwa {zahl}" }), /cannot use \{zahl\}.*about \{count\} in 100/);
});

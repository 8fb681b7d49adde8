/* global plainDigits */
/* exported readingsOf, provedMarks */
/** The number whose decimal mark is `mark`, or NaN. Thousands may be parted by the other, a space or an apostrophe. */
function withMark(text, mark) {
  const group = `[${mark === "." ? "," : "."} '’\\u00a0\\u202f]`;
  const whole = `[1-9]\\d{0,2}(${group}\\d{2,3})*${group}\\d{3}|\\d*`;
  if (!new RegExp(`^[+-]?(?=[${mark}]?\\d)(${whole})([${mark}]\\d*)?(e[+-]?\\d+)?$`, "i").test(text)) return NaN;
  return Number(text.replace(new RegExp(group, "g"), "").replace(mark, "."));
}

/** The nearest float above a number, or below it if `way` is -1. */
function nextTo(number, way) {
  if (number === 0) return way * Number.MIN_VALUE;
  const floats = new Float64Array([number]);
  new BigInt64Array(floats.buffer)[0] += BigInt(way * Math.sign(number));
  return floats[0];
}

/** A unit of two letters or more may be singular or plural. */
function withoutUnit(text, unit) {
  if (!unit) return text;
  const escaped = plainDigits(unit).replace(/[$()*+.?[\\\]^{|}]/g, "\\$&").replace(/([a-z][a-rt-z])s?$/i, "$1s?");
  const before = new RegExp(`^([<>=≤≥(\\s+-]*)${escaped}\\s*`, "i");
  const after = new RegExp(`${escaped}([)+-]?)$`, "i");
  return text.replace(before.test(text) ? before : after, "$1");
}

/** What a text means with each decimal mark that can read it. It may have a unit, a `limit` such as <, or brackets. */
function readingsOf(typed, unit) {
  const text = withoutUnit(plainDigits(typed), unit);
  const [, limit = "", rest] = /^([<>]=?|[≤≥])?(.*)$/s.exec(text.replace(/^([^<>≤≥]+)\+$/, "≥$1"));
  const digits = rest.trim().replace(/^\((.*)\)$|^(.+)-$/, (_, inner, before) => `-${(inner ?? before).trim()}`);
  const way = { "<": -1, ">": 1 }[limit];
  return [".", ","]
    .map((mark) => ({ mark, limit, digits, written: withMark(digits, mark) }))
    .filter(({ written }) => isFinite(written))
    .map((reading) => ({ ...reading, value: way ? nextTo(reading.written, way) : reading.written }));
}

/** The decimal marks of those cells that only one mark can read. */
function provedMarks(cells, unit) {
  const certain = cells.map((cell) => readingsOf(cell, unit)).filter((readings) => readings.length === 1);
  return [...new Set(certain.map(([{ mark }]) => mark))];
}

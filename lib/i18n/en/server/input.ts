export const input = {
  required: "{fields} {count, plural, one {is} other {are}} required.",
  unknown:
    "Unknown {count, plural, one {argument} other {arguments}} {names}, so nothing was done. {knownCount, plural, =0 {This takes none.} other {Known here: {known}.}}",
  withNearest: "{name} (nearest: {near})",
  givenTwice: "{name} is given more than once. Give it one value.",
  wrongField: "{field}: {problem}",
  wrong: "The input: {problem}",
  notModelId: "Expected provider/model, where provider is anthropic, openai, google or compatible",
  tooManyPrices: "At most {max} prices",
} as const;

export const input = {
  required: "{fields} {count, plural, one {is} other {are}} required.",
  wrongField: "{field}: {problem}",
  wrong: "The input: {problem}",
  notModelId: "Expected provider/model, where provider is anthropic, openai, google or compatible",
  tooManyPrices: "At most {max} prices",
} as const;

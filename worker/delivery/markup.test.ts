import { expect, test } from "vitest";
import { HTML, PLAIN, withoutMentions } from "./dialects";
import { render } from "./markup";

test.each([
  ["# **Title**\n\n1. a\n   - [x] b\n2. c", "<b>Title</b>\n\n1. a\n\u2003☑ b\n2. c"],
  ["| a | b |\n| - | - |\n| 1 | *2* |", "a | b\n1 | <i>2</i>"],
  ["> a\n> > b", "<blockquote>a\nb</blockquote>"],
  ["**注意：**这里", "<b>注意：</b>这里"],
  ["[a][1]\n\n[1]: https://example.com/(x)", '<a href="https://example.com/%28x%29">a</a>'],
  ["[a](javascript:alert(1)) <b>x</b> 5~10~20", "a &lt;b&gt;x&lt;/b&gt; 5~10~20"],
  ["[1]: unused", "[1]: unused"],
])("%j", (markdown, html) => {
  expect(render(markdown, HTML)).toBe(html);
});

test("nesting past the stack's depth goes as text", () => {
  expect(render(`${">".repeat(6000)}end`, PLAIN)).toMatch(/end$/);
});

test("addresses keep their @", () => {
  const text = "me@example.com https://example.com/@me";
  expect(withoutMentions(`${text} hi@everyone`)).toBe(`${text} hi@\u200beveryone`);
});

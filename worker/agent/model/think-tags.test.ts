import { expect, test } from "vitest";
import { splitThinking } from "./think-tags";

test.each([
  ["\n<think>a < b</think>\n\nYes. ", "a < b", "Yes. "],
  ["<think></think>Yes", "", "Yes"],
  ["<think>cut short </thi", "cut short </thi", ""],
  ["Qwen writes <think>…</think> first.", "", "Qwen writes <think>…</think> first."],
  ["<thi", "", "<thi"],
])("%j splits the same however it is chunked", (reply, reasoning, text) => {
  for (let size = 1; size <= reply.length; size++) {
    const got = { reasoning: "", text: "" };
    const splitter = splitThinking((kind, piece) => (got[kind] += piece));
    for (let at = 0; at < reply.length; at += size) splitter.push(reply.slice(at, at + size));
    splitter.end();
    expect(got).toEqual({ reasoning, text });
  }
});

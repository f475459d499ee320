type Emit = (kind: "text" | "reasoning", text: string) => void;

export interface ThinkSplitter {
  push(delta: string): void;
  end(): void;
}

const OPEN = "<think>";
const CLOSE = "</think>";

/**
 * Local servers often leave a model's reasoning in its text. Only a tag that opens the reply counts, unlike in the
 * SDK's middleware, so an answer that talks about the tag stays whole.
 */
export function splitThinking(emit: Emit): ThinkSplitter {
  let state: "opening" | "thinking" | "gap" | "answer" = "opening";
  let held = "";

  function release(kind: "text" | "reasoning", length: number): void {
    if (length > 0) emit(kind, held.slice(0, length));
    held = held.slice(length);
  }

  function push(delta: string): void {
    held += delta;
    if (state === "opening") {
      const start = held.trimStart();
      if (start.startsWith(OPEN)) [state, held] = ["thinking", start.slice(OPEN.length)];
      else if (!OPEN.startsWith(start)) state = "answer";
    }
    if (state === "thinking") {
      const end = held.indexOf(CLOSE);
      release("reasoning", end >= 0 ? end : Math.max(0, held.length - CLOSE.length + 1));
      if (end >= 0) [state, held] = ["gap", held.slice(CLOSE.length)];
    }
    if (state === "gap") {
      held = held.trimStart();
      if (held) state = "answer";
    }
    if (state === "answer") release("text", held.length);
  }

  return { push, end: () => release(state === "thinking" ? "reasoning" : "text", held.length) };
}

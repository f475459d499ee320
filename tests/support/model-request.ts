interface WireMessage {
  role: "system" | "user" | "assistant" | "tool";
  content: string | { type: string; text?: string }[] | null;
  tool_call_id?: string;
  tool_calls?: { id: string; function: { name: string; arguments: string } }[];
}

export interface WireBody {
  model: string;
  messages: WireMessage[];
  tools?: { function: { name: string; description: string; parameters: Record<string, unknown> } }[];
  tool_choice?: unknown;
  temperature?: number;
  max_tokens?: number;
}

/** A chat-completions request, with the views that scripts and assertions need. */
export interface SeenRequest {
  body: WireBody;
  /** The body as it was sent. */
  raw: string;
  bytes: number;
  model: string;
  apiKey: string | null;
  system: string;
  /** The user-role messages without their `<context>`. Notices count, and neighbours arrive joined into one. */
  userTexts: string[];
  /** The first of `userTexts`: a task's prompt. */
  prompt: string;
  lastUser: string;
  /** Every `<context>` part, joined. */
  context: string;
  /** Every tool result in the transcript, in order. */
  results: string[];
  /** The results that answer the latest assistant message. */
  lastResults: string[];
  /** 1 + the assistant messages in the transcript. A retry has the same number. */
  step: number;
  /** As `step`, counted from the last user-role message that isn't Belfry sending a reply back. */
  turnStep: number;
  /** The tools that the model may call; none when they are turned off. */
  tools: string[];
  /** 1 + the earlier requests with this model, prompt, last user text and step. */
  attempt: number;
  /** In epoch milliseconds. */
  arrivedAt: number;
  /** `aborted`: the client hung up first. */
  state: "open" | "answered" | "aborted";
}

const CONTEXT = /<context>[\s\S]*?<\/context>\s*/g;

function contentOf({ content }: WireMessage): string {
  return Array.isArray(content) ? content.map((part) => part.text ?? "").join("") : (content ?? "");
}

function startsTurn(message: WireMessage): boolean {
  return message.role === "user" && !contentOf(message).startsWith("This is Belfry, not the user.");
}

export function readRequest(raw: string, authorization: string | undefined): SeenRequest {
  const body = JSON.parse(raw) as WireBody;
  const { messages } = body;
  const texts = (role: WireMessage["role"], from = 0): string[] =>
    messages
      .slice(from)
      .filter((message) => message.role === role)
      .map(contentOf);
  const after = (role: WireMessage["role"]): number => messages.findLastIndex((message) => message.role === role) + 1;
  const userTexts = texts("user").map((text) => text.replace(CONTEXT, ""));
  return {
    body,
    raw,
    bytes: Buffer.byteLength(raw),
    model: body.model,
    apiKey: authorization?.replace(/^Bearer /, "") ?? null,
    system: texts("system").join("\n"),
    userTexts,
    prompt: userTexts[0] ?? "",
    lastUser: userTexts.at(-1) ?? "",
    context: texts("user")
      .flatMap((text) => text.match(CONTEXT) ?? [])
      .join(""),
    results: texts("tool"),
    lastResults: texts("tool", after("assistant")),
    step: texts("assistant").length + 1,
    turnStep: texts("assistant", messages.findLastIndex(startsTurn) + 1).length + 1,
    tools: body.tool_choice === "none" ? [] : (body.tools ?? []).map((tool) => tool.function.name),
    attempt: 1,
    arrivedAt: Date.now(),
    state: "open",
  };
}

/** What a real provider would refuse: calls and results that don't pair up, in order. */
export function pairingFault({ messages }: WireBody): string | null {
  let open: string[] = [];
  for (const message of messages) {
    if (message.role === "tool") {
      if (open.shift() !== message.tool_call_id) return `result ${message.tool_call_id} is out of place`;
    } else if (open.length > 0) {
      break;
    } else {
      open = (message.tool_calls ?? []).map((call) => call.id);
    }
  }
  return open.length > 0 ? `call ${open[0]} has no result` : null;
}

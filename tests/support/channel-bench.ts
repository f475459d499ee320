import { test as base } from "vitest";
import { changeConfig, type ConfigChange } from "@/lib/domain/channel/config";
import type { ChannelKind } from "@/lib/domain/channel/kinds";
import type { Message } from "@/worker/delivery/adapter";
import { sendTo } from "@/worker/delivery/send";
import { type Received, Receiver, type Reply } from "./receiver";

export const MESSAGE: Message = {
  id: "d3livery0001",
  title: "🔔 Scheduled task · 晨报",
  body: "**Up** 3% & [rising](https://example.com/a?b=1&c=2)\n\n- one\n- `a<b`",
  plainChars: 0,
  link: { url: "https://belfry.example/tasks/t1", text: "Open in Belfry" },
  urgent: false,
  card: null,
};

const CALLS = '@everyone @here @all @所有人 <!channel> <@U123> <at id=all></at> <at user_id="all">x</at>';

/** Every service's way to call a whole room or load a picture, in each place where a result can put text. */
export const NOISY = {
  title: CALLS,
  body: [
    `Hello ${CALLS}`,
    `\`${CALLS}\``,
    `\`\`\`\n${CALLS}\n\`\`\``,
    "&lt;at id=all&gt; &lt;!here&gt; [x](!channel) [y](tg://user?id=1) [z](https://example.com/a><!channel>)",
    "![pixel](https://example.com/p.png) \\![link](https://example.com/q.png)",
  ].join("\n\n"),
};

const TYPED = "# 2*3*4 and __init__.py <b> https://example.com/a_b";

/** A reminder, whose own text is followed by what its trigger sent. */
export const REMINDER = { title: "🔔 __init__.py", body: `${TYPED}\n\n\`\`\`\nsent\n\`\`\``, plainChars: TYPED.length };

/** Far too long for any chat, in characters that grow when they are encoded or escaped. */
export const LONG = { body: '**字😀** <&> "\\" '.repeat(10_000) };

interface Exchange extends Received {
  json: ReturnType<typeof JSON.parse>;
  /** Null when the service accepted it. */
  failure: { en: string; retry: boolean | number } | null;
}

type Send = (message?: Partial<Message>, reply?: Reply) => Promise<Exchange>;

/** A `test` whose `send` makes one attempt through an adapter, to a local server that answers `accepted` unless told. */
export function adapterTest(kind: ChannelKind, configAt: (origin: string) => ConfigChange, accepted: Reply) {
  return base.extend<{ send: Send }>({
    async send({}, use) {
      const receiver = await Receiver.start();
      const config = changeConfig(kind, {}, configAt(receiver.url));
      await use(async (message = {}, reply = accepted) => {
        receiver.answer = () => reply;
        const failure = await sendTo({ kind, language: "en", config }, { ...MESSAGE, ...message });
        const [request, ...more] = receiver.requests.splice(0);
        if (!request || more.length > 0) throw new Error(`Not exactly one request was made: ${failure?.message}`);
        const outcome = failure && { en: failure.words.en, retry: failure.retry };
        return { ...request, json: JSON.parse(request.text), failure: outcome };
      });
      await receiver.close();
    },
  });
}

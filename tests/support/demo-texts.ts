import type { Words } from "@/lib/i18n/locales";

/** The longer things that the demo model says. */
export const DEMO_TEXTS = {
  hello: {
    en: "I can work on something **in the background**, keep **schedules** and reminders, and read or change the files in this workspace. What would you like done?",
    zh: "我可以在**后台**处理任务、管理**定时任务**和提醒，也可以读写这个工作区里的文件。需要我做什么？",
  },
  thinking: {
    en: "The user wants a pattern they can paste. A short function, then the trade-offs in a table.",
    zh: "用户想要可以直接使用的写法。先给出一个简短的函数，再用表格说明取舍。",
  },
  code: {
    en: `## Retrying with backoff

Double the wait after each failure, and add **jitter** so that clients don't all return at once:

\`\`\`ts
async function withRetry<T>(work: () => Promise<T>, tries = 5): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await work();
    } catch (error) {
      if (attempt === tries) throw error;
      await sleep(Math.random() * 2 ** attempt * 250);
    }
  }
}
\`\`\`

| Status | Retry? | Why |
| --- | --- | --- |
| 429 | Yes | Wait for \`Retry-After\` |
| 503 | Yes | Usually brief |
| 401 | No | The key won't mend itself |

1. Retry only what is safe to repeat.
2. Cap the total time, not only the count.

> A retry without a limit is an outage of its own. See [RFC 9110](https://www.rfc-editor.org/rfc/rfc9110).`,
    zh: `## 带退避的重试

每次失败后把等待时间加倍，并加入**随机抖动**，避免所有客户端同时重试：

\`\`\`ts
const delay = (attempt: number): number => Math.random() * 2 ** attempt * 250;
\`\`\`

| 状态码 | 是否重试 | 原因 |
| --- | --- | --- |
| 429 | 是 | 按 \`Retry-After\` 等待 |
| 401 | 否 | 密钥不会自行恢复 |

1. 只重试可以安全重复的操作。
2. 同时限制次数和总时长。`,
  },
  survey: {
    en: `The project is a TypeScript service in three layers.

- **\`src/api\`** holds 14 routes, all behind one auth middleware.
- **\`src/billing\`** computes invoices, and is the only module that talks to the payment provider.
- **\`src/jobs\`** has four nightly jobs. Two of them have no tests.

I would start with \`src/jobs/reconcile.ts\`: it retries without a limit.`,
    zh: `这个项目是一个分为三层的 TypeScript 服务。

- **\`src/api\`** 有 14 个路由，共用一个鉴权中间件。
- **\`src/billing\`** 负责生成账单，是唯一调用支付服务的模块。
- **\`src/jobs\`** 有四个夜间任务，其中两个没有测试。

建议先看 \`src/jobs/reconcile.ts\`：它的重试没有上限。`,
  },
  briefing: {
    en: `**Three things since yesterday**

1. Six commits landed on \`main\`; the largest moves invoice rounding into \`billing/money.ts\`.
2. The nightly build passed in 7 min 12 s.
3. Two \`TODO\`s were added to \`jobs/reconcile.ts\`.`,
    zh: `**昨天以来的三件事**

1. \`main\` 分支合入了 6 个提交，最大的一个把账单舍入逻辑移到了 \`billing/money.ts\`。
2. 夜间构建通过，用时 7 分 12 秒。
3. \`jobs/reconcile.ts\` 新增了两处 \`TODO\`。`,
  },
} satisfies Record<string, Words>;

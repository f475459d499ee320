import Link from "next/link";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { CodeBlock } from "@/components/ui/code-block";
import { DamagedMark } from "@/components/ui/damaged-mark";
import { CallDetails } from "@/components/ui/tool-call";
import { useFormat } from "@/lib/client/format";
import type { Span } from "./spans";

export function hasDetails(span: Span): boolean {
  return span.type === "phase" ? Boolean(span.phase.detail) : span.type !== "thinking";
}

export function SpanDetails({ span }: { span: Span }): ReactNode {
  const t = useTranslations("tasks.waterfall");
  switch (span.type) {
    case "thinking":
      return null;
    case "broken":
      return <p>{t(span.call.estimated ? "estimated" : "reported", { model: span.call.model })}</p>;
    case "phase":
      return <p className="wrap-anywhere">{span.phase.detail}</p>;
    case "step":
      return <StepDetails span={span} />;
    case "call":
      return (
        <>
          {span.call.task_id && (
            <Link href={`/tasks/${span.call.task_id}`} className="link w-fit">
              {t("openTask")}
            </Link>
          )}
          <CallDetails call={span.call} />
        </>
      );
    default:
      return <CodeBlock wrap title={t(span.type)} code={span.text} />;
  }
}

function StepDetails({ span: { step, input } }: { span: Extract<Span, { type: "step" }> }): ReactNode {
  const t = useTranslations("tasks");
  const format = useFormat();
  const { usage } = step;
  const facts = [
    [t("new.model"), step.model],
    [t("usage.input"), format.number(usage.input_tokens)],
    [t("usage.cached"), format.number(usage.cached_tokens)],
    [t("usage.output"), format.number(usage.output_tokens)],
    [t("column.cost"), format.cost(usage.cost_usd)],
  ];
  const output = [step.text, ...step.calls.map((call) => `${call.tool} ${JSON.stringify(call.input)}`)];
  return (
    <>
      <dl className="mb-1 flex flex-wrap gap-x-6 gap-y-2">
        {facts.map(([name, value]) => (
          <div key={name} className="min-w-0">
            <dt className="text-xs text-faint">{name}</dt>
            <dd className="wrap-anywhere">{value}</dd>
          </div>
        ))}
      </dl>
      {step.damaged && <DamagedMark />}
      {input.length > 0 && <CodeBlock wrap title={t("waterfall.input")} code={input.join("\n\n")} />}
      {step.reasoning && <CodeBlock wrap title={t("waterfall.reasoning")} code={step.reasoning} />}
      <CodeBlock wrap title={t("waterfall.output")} code={output.filter(Boolean).join("\n\n")} />
    </>
  );
}

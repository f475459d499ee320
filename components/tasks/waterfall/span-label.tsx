import {
  Bell,
  CircleAlert,
  CircleDashed,
  CircleEllipsis,
  FoldVertical,
  Hand,
  History,
  LoaderCircle,
  type LucideIcon,
  MessageCircleQuestion,
  MessageSquare,
  RotateCw,
  Sparkles,
  Undo2,
} from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import { EndedIcon, mainArgument, useToolVerb } from "@/components/ui/tool-call";
import { useFormat } from "@/lib/client/format";
import { headline } from "@/lib/domain/text";
import type { Usage } from "@/lib/domain/wire/task";
import type { Phase, Span } from "./spans";

const PHASE_ICONS: Record<Phase["kind"], [LucideIcon, string]> = {
  queued: [CircleDashed, "text-faint"],
  working: [Sparkles, "text-info"],
  subagents: [CircleEllipsis, "text-warn"],
  approval: [Hand, "text-warn"],
  question: [MessageCircleQuestion, "text-warn"],
  retry: [RotateCw, "text-warn"],
  resumed: [History, "text-brass"],
  handed_over: [History, "text-brass"],
};

const MESSAGE_ICONS = { prompt: MessageSquare, user: MessageSquare, notice: Bell, summary: FoldVertical };

function Line({ icon, name, note, mono }: { icon: ReactNode; name: string; note?: string; mono?: boolean }): ReactNode {
  return (
    <>
      {icon}
      <span className="max-w-4/5 shrink-0 truncate">{name}</span>{" "}
      {note && <span className={cn("truncate text-xs text-faint", mono && "font-mono")}>{note}</span>}
    </>
  );
}

export function SpanLabel({ span }: { span: Span }): ReactNode {
  const t = useTranslations("tasks.waterfall");
  const stopped = useTranslations("prompts.stopped");
  const format = useFormat();
  const verb = useToolVerb();
  const spinner = <LoaderCircle className="animate-spin text-info" />;

  function spent({ input_tokens, output_tokens, cost_usd }: Usage): string {
    const tokens = t("tokens", { input: format.compact(input_tokens), output: format.compact(output_tokens) });
    return cost_usd === null ? tokens : `${tokens} · ${format.cost(cost_usd)}`;
  }

  switch (span.type) {
    case "phase": {
      const [Icon, colour] = PHASE_ICONS[span.phase.kind];
      return <Line icon={<Icon className={colour} />} name={t(`phase.${span.phase.kind}`)} note={span.phase.detail} />;
    }
    case "thinking":
      return <Line icon={spinner} name={t("step", { number: span.number })} note={t("thinking")} />;
    case "step":
      return (
        <Line
          icon={<Sparkles className="text-info" />}
          name={t("step", { number: span.number })}
          note={spent(span.step.usage)}
        />
      );
    case "broken": {
      const { status, usage, estimated } = span.call;
      const note = estimated ? t("about", { usage: spent(usage) }) : spent(usage);
      return <Line icon={<CircleAlert className="text-danger" />} name={t(`broken.${status}`)} note={note} />;
    }
    case "call": {
      const { tool, input, output } = span.call;
      const ended = <EndedIcon call={span.call} />;
      const name = span.call.stopped ? `${verb(tool)} · ${stopped(`${span.call.stopped}.label`)}` : verb(tool);
      const open = span.held ? <Hand className="text-warn" /> : spinner;
      return <Line icon={output === null ? open : ended} name={name} note={mainArgument(input)} mono />;
    }
    case "review":
      return <Line icon={<Undo2 className="text-warn" />} name={t("review")} />;
    default: {
      const Icon = MESSAGE_ICONS[span.type];
      return <Line icon={<Icon className="text-faint" />} name={t(span.type)} note={headline(span.text, 200)} />;
    }
  }
}

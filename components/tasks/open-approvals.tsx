import { ChevronRight, Hand, MessageCircleQuestion } from "lucide-react";
import Link from "next/link";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { ApprovalPrompt } from "@/components/ui/approval-prompt";
import { Button } from "@/components/ui/button";
import { QuestionPrompt } from "@/components/ui/question-prompt";
import { useCards } from "@/lib/client/resources";
import type { Card } from "@/lib/domain/wire/card";
import { useSteady } from "./use-steady";

const SHOWN_AT_FIRST = 2;

function sourceOf({ task_id, schedule_id, conversation_id }: Card): string {
  if (task_id) return `/tasks/${task_id}`;
  return schedule_id ? `/schedules/${schedule_id}` : `/c/${conversation_id}`;
}

/** The unanswered approvals and questions, oldest first: all of them, or those of the given tasks. */
export function OpenApprovals({ of }: { of?: { conversationId: string; taskIds: string[] } }): ReactNode {
  const t = useTranslations("tasks.approvals");
  const prompts = useTranslations("prompts");
  const [expanded, setExpanded] = useState(false);
  const { data = [] } = useCards({ open: true, conversation_id: of?.conversationId, limit: 200 });
  const { items, pointer } = useSteady(data.filter((card) => !of || of.taskIds.includes(card.task_id ?? "")).reverse());
  if (items.length === 0) return null;

  const shown = expanded ? items : items.slice(0, SHOWN_AT_FIRST);
  return (
    <section
      aria-label={items.some((card) => card.approval) ? t("title") : prompts("question.title")}
      className="flex min-w-0 flex-wrap gap-3"
      {...pointer}
    >
      {shown.map((card) => (
        <div key={card.id} className="panel min-w-0 grow basis-96 border-warn/40 px-3.5 py-3">
          <div className="mb-1.5 flex items-center gap-1.5 font-medium [&_svg]:size-3.5 [&_svg]:shrink-0">
            {card.question ? <MessageCircleQuestion className="text-warn" /> : <Hand className="text-warn" />}
            <h2 className="shrink-0">{card.question ? prompts("question.title") : t("title")}</h2>
            <ChevronRight className="text-faint" />
            <Link href={sourceOf(card)} className="truncate text-muted hover:text-ink hover:underline">
              {card.label || t("fromChat")}
            </Link>
          </div>
          {card.approval && <ApprovalPrompt approval={card.approval} />}
          {card.question && <QuestionPrompt question={card.question} />}
        </div>
      ))}
      {shown.length < items.length && (
        <Button size="sm" variant="ghost" className="w-full" onClick={() => setExpanded(true)}>
          {t("more", { count: items.length - shown.length })}
        </Button>
      )}
    </section>
  );
}

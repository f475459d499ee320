import {
  ArrowUpRight,
  Check,
  Eye,
  EyeOff,
  MessageSquare,
  MessageSquareReply,
  Plug,
  RotateCw,
  SlidersHorizontal,
} from "lucide-react";
import Link from "next/link";
import { usePathname, useRouter } from "next/navigation";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { toast } from "sonner";
import { markReadAction } from "@/app/actions/cards";
import { continueTaskAction } from "@/app/actions/tasks";
import { CapsLink, TaskPriceLink } from "@/components/settings/limit-link";
import { Button, IconButton } from "@/components/ui/button";
import { useAction } from "@/lib/client/action";
import { useTask } from "@/lib/client/resources";
import { startMessage } from "@/lib/client/unsent";
import { cardPath } from "@/lib/domain/card-path";
import { LIMITS } from "@/lib/domain/limits";
import type { Card } from "@/lib/domain/wire/card";
import { SnoozeMenu } from "./snooze-menu";

export type CardPlace = "chat" | "bell";

function subjectOf({ task_id, schedule_id }: Card): string | null {
  if (task_id) return `/tasks/${task_id}`;
  return schedule_id ? `/schedules/${schedule_id}` : null;
}

interface RetryProps {
  taskId: string;
  resumes: boolean;
  /** The way to other settings, where the same ones may fail again. */
  change: ReactNode;
}

function RetryButton({ taskId, resumes, change }: RetryProps): ReactNode {
  const t = useTranslations();
  const task = useTask(taskId).data;
  const retry = useAction(continueTaskAction, {
    onSuccess: ({ label }) => toast.success(t("cards.retried", { label })),
  });
  // The card outlives the failure, and a task that has since been mended mustn't be paid for again.
  if (task?.status !== "failed") return null;
  return (
    <>
      <Button size="sm" variant="ghost" pending={retry.pending} onClick={() => retry.run({ id: taskId })}>
        <RotateCw />
        {t(resumes ? "cards.continue" : "ui.retry")}
      </Button>
      {change}
    </>
  );
}

export function CardActions(props: { card: Card; place: CardPlace; onNavigate?(): void }): ReactNode {
  const { card, place, onNavigate } = props;
  const t = useTranslations();
  const router = useRouter();
  const pathname = usePathname();
  const markRead = useAction(markReadAction, { optimistic: () => ({ id: card.id, read: true }) });
  const subject = subjectOf(card);
  const chat = `/c/${card.conversation_id}`;
  const asks = card.approval !== null || card.question !== null;
  const Seen = card.seen_by_agent ? Eye : EyeOff;

  function leave(): void {
    if (!card.read) void markRead.run({ ids: [card.id] });
    onNavigate?.();
  }

  function ask(): void {
    leave();
    if (pathname !== chat) router.push(chat);
    // The id lets the agent fetch a result that has left its context.
    const about = card.task_id ? "cards.askTask" : "cards.askOther";
    startMessage(card.conversation_id, t(about, { label: card.label, id: card.task_id ?? "" }));
  }

  const link = (href: string, icon: ReactNode, label: string): ReactNode => (
    <Button size="sm" variant="ghost" asChild>
      <Link href={href} prefetch={false} onClick={leave}>
        {icon}
        {label}
      </Link>
    </Button>
  );

  return (
    <footer className="flex flex-wrap items-center px-1.5 pb-1.5">
      {subject && link(subject, <ArrowUpRight />, t("ui.open"))}
      {card.reason === "no_price" && card.task_id && (
        <TaskPriceLink taskId={card.task_id} variant="ghost" onClick={leave} />
      )}
      {card.reason === "budget" && card.kind === "system" && <CapsLink variant="ghost" onClick={leave} />}
      {card.reason === "no_model" && link("/settings#model", <Plug />, t("chat.model.connect"))}
      {card.task_id && card.status === "failed" && (
        <RetryButton
          taskId={card.task_id}
          resumes={card.reason === "step_limit"}
          change={
            (card.reason === "budget" || card.reason === "provider") &&
            link(`${subject}?continue=1`, <SlidersHorizontal />, t("forms.continue.open"))
          }
        />
      )}
      {card.reminder && <SnoozeMenu cardId={card.id} />}
      {!asks && (
        <Button size="sm" variant="ghost" onClick={ask}>
          <MessageSquareReply />
          {t("cards.ask")}
        </Button>
      )}
      <span className="ml-auto flex items-center">
        {!asks && (
          <span
            title={card.seen_by_agent ? t("cards.seen") : t("cards.unseenHint", { count: LIMITS.noticesPerStep })}
            className="relative flex h-7 items-center gap-1.5 px-2 text-xs text-faint"
          >
            <Seen className="size-3.5" />
            <span className={place === "bell" ? "sr-only" : "max-sm:sr-only"}>
              {t(card.seen_by_agent ? "cards.seen" : "cards.unseen")}
            </span>
          </span>
        )}
        {place === "bell" && (
          <>
            <IconButton size="sm" label={t("cards.inChat")} asChild>
              <Link href={cardPath(card)} prefetch={false} onClick={leave}>
                <MessageSquare />
              </Link>
            </IconButton>
            <IconButton
              size="sm"
              label={t("cards.markRead")}
              disabled={card.read}
              onClick={() => markRead.run({ ids: [card.id] })}
            >
              <Check />
            </IconButton>
          </>
        )}
      </span>
    </footer>
  );
}

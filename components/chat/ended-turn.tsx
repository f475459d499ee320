import { CircleStop, RotateCw } from "lucide-react";
import Link from "next/link";
import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { retryTurnAction } from "@/app/actions/conversations";
import { PriceLink } from "@/components/settings/limit-link";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Markdown } from "@/components/ui/markdown";
import { useAction } from "@/lib/client/action";
import type { Entry } from "@/lib/domain/wire/thread";
import { translated } from "@/lib/i18n/translated";

interface EndedTurnProps {
  entry: Extract<Entry, { type: "ended" }>;
  /** The conversation's id, while this is its last turn. */
  retryIn: string | undefined;
}

/** A turn that failed, that the user stopped, or that completed without setting what it promised. */
export function EndedTurn({ entry, retryIn }: EndedTurnProps): ReactNode {
  const t = useTranslations();
  const locale = useLocale();
  const retry = useAction(retryTurnAction, { optimistic: ({ id }) => ({ id, busy: true }) });
  const { status, reason } = entry;
  const retryButton = retryIn && (
    <Button size="sm" variant={status === "failed" ? "secondary" : "ghost"} onClick={() => retry.run({ id: retryIn })}>
      <RotateCw />
      {t(reason === "step_limit" || reason === "budget" ? "cards.continue" : "ui.retry")}
    </Button>
  );

  if (status === "completed") {
    return (
      <Callout tone="warn" className="my-2">
        {translated(entry, "text", locale)}
      </Callout>
    );
  }

  if (status !== "failed") {
    return (
      <div>
        {entry.text && <Markdown text={entry.text} streaming className="py-1 text-base" />}
        <div className="flex h-7 items-center gap-1.5 text-xs text-faint">
          <CircleStop className="size-3.5" />
          {t("chat.stopped")}
          {retryButton}
        </div>
      </div>
    );
  }

  const actions = retryIn && (
    <>
      {(reason === "no_model" || reason === "provider") && (
        <Button size="sm" variant={reason === "no_model" ? "primary" : "secondary"} asChild>
          <Link href="/settings#model">{t(reason === "no_model" ? "chat.model.connect" : "chat.model.settings")}</Link>
        </Button>
      )}
      {reason === "no_price" && <PriceLink />}
      {retryButton}
    </>
  );
  return (
    <Callout
      tone={reason === "no_model" || reason === "budget" ? "warn" : "danger"}
      action={actions}
      className="my-2 py-2.5"
    >
      <p className="font-medium">{reason ? t(`ui.reason.${reason}`) : t("ui.status.failed")}</p>
      <p className="whitespace-pre-line text-muted">{translated(entry, "text", locale)}</p>
    </Callout>
  );
}

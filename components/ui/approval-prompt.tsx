"use client";

import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { decideApprovalAction } from "@/app/actions/approvals";
import { useAction } from "@/lib/client/action";
import { useUnsent } from "@/lib/client/unsent";
import type { Approval } from "@/lib/domain/wire/approval";
import { ApprovalPreview, leavesSandbox } from "./approval-preview";
import { Button } from "./button";
import { Expiry, ReplyForm, Settled, WRAPPING } from "./prompt-parts";

function Choices({ approval }: { approval: Approval }): ReactNode {
  const t = useTranslations("prompts.approval");
  const { id, always } = approval;
  const decide = useAction(decideApprovalAction, {
    optimistic: ({ decision, note = null }) => ({ id, status: decision, note }),
  });
  const typed = useUnsent(id).trim();
  const [noting, setNoting] = useState(false);
  // A watch has no model to read a note.
  const takesNote = approval.task_id !== null || approval.schedule_id === null;
  const showsNote = noting || typed !== "";
  const deny = (note?: string): Promise<{ ok: boolean }> => decide.run({ id, decision: "deny", note });
  return (
    <>
      <div className="flex flex-wrap items-center gap-1.5">
        <Button
          size="sm"
          variant={leavesSandbox(approval.preview) ? "danger" : "primary"}
          onClick={() => decide.run({ id, decision: "once" })}
        >
          {t("once")}
        </Button>
        <Button size="sm" onClick={() => deny(typed || undefined)}>
          {t("deny")}
        </Button>
        {always && (
          <Button size="sm" className={WRAPPING} onClick={() => decide.run({ id, decision: "always" })}>
            {t(`always.${always.kind}`, { where: t(`where.${always.scope}`) })}
          </Button>
        )}
      </div>
      {showsNote && <ReplyForm id={id} label={t("note")} button={t("sendNote")} onSend={deny} />}
      <div className="flex flex-wrap items-center justify-between gap-x-3">
        <Expiry at={approval.expires_at} />
        {takesNote && !showsNote && (
          <Button size="sm" variant="ghost" className="-my-1 -mr-2" onClick={() => setNoting(true)}>
            {t("addNote")}
          </Button>
        )}
      </div>
    </>
  );
}

/** What would happen, and the answers to choose from; afterwards, what was decided. */
export function ApprovalPrompt({ approval }: { approval: Approval }): ReactNode {
  const t = useTranslations("prompts");
  const { status } = approval;
  return (
    <div className="grid min-w-0 gap-2 text-sm">
      <ApprovalPreview approval={approval} />
      {status === "open" ? (
        <Choices approval={approval} />
      ) : (
        <Settled
          ok={status === "once" || status === "always"}
          text={t(status === "withdrawn" ? status : `approval.status.${status}`)}
          quote={approval.note}
        />
      )}
    </div>
  );
}

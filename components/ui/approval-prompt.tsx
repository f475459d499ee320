"use client";

import { Ban, CircleCheck } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { decideApprovalAction } from "@/app/actions/approvals";
import { useAction } from "@/lib/client/action";
import type { Approval } from "@/lib/domain/wire/card";
import { Button } from "./button";
import { CodeBlock } from "./code-block";
import { Countdown } from "./time";

function commandOf({ tool, input }: Approval): string | null {
  if (tool !== "bash" || typeof input !== "object" || input === null) return null;
  return "command" in input && typeof input.command === "string" ? input.command : null;
}

/** Invisible characters, such as those that reverse the text, could make one command look like another. */
function revealed(text: string): string {
  return text.replace(/(?![\n\t])[\p{Cc}\p{Cf}]/gu, (unseen) => `\\u{${unseen.codePointAt(0)?.toString(16)}}`);
}

const name = (tool: ReactNode): ReactNode => <code className="font-mono text-xs">{tool}</code>;

/** The question, exactly what would run, and the three answers; afterwards, what was decided. */
export function ApprovalPrompt({ approval }: { approval: Approval }): ReactNode {
  const t = useTranslations("ui.approval");
  const decide = useAction(decideApprovalAction, { optimistic: ({ id, decision }) => ({ id, status: decision }) });
  const { id, status, tool } = approval;
  const command = commandOf(approval);
  const expiry = (): ReactNode => <Countdown at={approval.expires_at} />;
  return (
    <div className="grid min-w-0 gap-2 text-sm">
      <p className="wrap-anywhere">{command === null ? t.rich("tool", { tool, name }) : t("command")}</p>
      <CodeBlock
        wrap
        title={tool}
        language={command === null ? "json" : "bash"}
        code={revealed(command ?? JSON.stringify(approval.input ?? {}, null, 2))}
        // No part of a command may hide below a scrollbar.
        className={command === null ? undefined : "[&_pre]:max-h-none"}
      />
      {status === "open" ? (
        <>
          <div className="flex flex-wrap items-center gap-1.5">
            {(["once", "always", "deny"] as const).map((decision) => (
              <Button
                key={decision}
                size="sm"
                variant={decision === "once" ? "primary" : "secondary"}
                onClick={() => decide.run({ id, decision })}
              >
                {t(decision)}
              </Button>
            ))}
            <span className="text-xs sm:ml-auto text-faint">{t.rich("expires", { when: expiry })}</span>
          </div>
          <p className="text-xs text-faint">{t(command === null ? "alwaysTool" : "alwaysCommand")}</p>
        </>
      ) : (
        <p className="flex items-center gap-1.5 text-muted [&_svg]:size-3.5">
          {status === "once" || status === "always" ? <CircleCheck className="text-ok" /> : <Ban />}
          {t(`status.${status}`)}
        </p>
      )}
    </div>
  );
}

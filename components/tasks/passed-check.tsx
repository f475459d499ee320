import { ShieldCheck } from "lucide-react";
import { useLocale } from "next-intl";
import type { ReactNode } from "react";
import { checkLines } from "@/lib/domain/check";
import type { PassedCheck } from "@/lib/domain/wire/task";

export function WhatWasChecked({ check }: { check: PassedCheck }): ReactNode {
  const locale = useLocale();
  return (
    <ul className="mt-2 grid gap-1 text-xs text-muted">
      {checkLines(check).map(({ lead, code }) => (
        <li key={lead.en} className="flex gap-1.5">
          <ShieldCheck className="mt-px size-3.5 shrink-0 text-ok" />
          <span className="line-clamp-3 min-w-0 wrap-anywhere">
            {lead[locale]} <code className="font-mono text-ink">{code}</code>
          </span>
        </li>
      ))}
    </ul>
  );
}

"use client";

import { useTranslations } from "next-intl";
import Link from "next/link";
import type { ReactNode } from "react";
import { revokeGrantAction } from "@/app/actions/approvals";
import { Button } from "@/components/ui/button";
import { Loaded } from "@/components/ui/states";
import { RelativeTime } from "@/components/ui/time";
import { useAction } from "@/lib/client/action";
import { useLiveList } from "@/lib/client/live";
import type { Grant } from "@/lib/domain/wire/settings";
import { EmptyRow, Rows, SettingRow } from "./setting-row";

export function Grants(): ReactNode {
  const t = useTranslations("settings.grants");
  const grants = useLiveList<Grant>("/grants", { settings: true });
  return (
    <Rows>
      <Loaded live={grants}>
        {(items) =>
          items.length > 0 ? (
            items.map((grant) => <GrantRow key={grant.id} grant={grant} />)
          ) : (
            <EmptyRow>{t("none")}</EmptyRow>
          )
        }
      </Loaded>
    </Rows>
  );
}

function GrantRow({ grant: { id, tool, subject, scope, created_at } }: { grant: Grant }): ReactNode {
  const t = useTranslations("settings.grants");
  const revoke = useAction(revokeGrantAction);
  const label = (
    <>
      {tool}
      {subject && <code className="text-xs font-normal whitespace-pre-wrap text-muted">{subject}</code>}
    </>
  );
  const hint = (
    <>
      {t(scope.kind)}{" "}
      <Link href={`/${scope.kind === "schedule" ? "schedules" : "c"}/${scope.id}`} className="link">
        {scope.name || scope.id}
      </Link>
      {" · "}
      <RelativeTime at={created_at} />
    </>
  );
  return (
    <SettingRow label={label} hint={hint}>
      <Button pending={revoke.pending} onClick={() => void revoke.run({ id })}>
        {t("revoke")}
      </Button>
    </SettingRow>
  );
}

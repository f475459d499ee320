"use client";

import Link from "next/link";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { revokeGrantAction } from "@/app/actions/approvals";
import { Button } from "@/components/ui/button";
import { Loaded } from "@/components/ui/states";
import { RelativeTime } from "@/components/ui/time";
import { mainArgument, useToolVerb } from "@/components/ui/tool-call";
import { useAction } from "@/lib/client/action";
import { useLiveList } from "@/lib/client/live";
import { revealed } from "@/lib/domain/approval/describe";
import type { Grant } from "@/lib/domain/wire/settings";
import { EmptyRow, Rows, SettingRow } from "./setting-row";

const PAGES = { conversation: "c", schedule: "schedules", task: "tasks" };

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

function GrantRow({ grant: { id, tool, kind, subject, scope, created_at } }: { grant: Grant }): ReactNode {
  const t = useTranslations("settings.grants");
  const verb = useToolVerb();
  const revoke = useAction(revokeGrantAction);
  const label = (
    <>
      {t(`kind.${kind}`, { tool: verb(tool), any: String(subject === "") })}
      {subject && kind !== "call" && (
        <code className="text-xs font-normal wrap-anywhere whitespace-pre-wrap text-muted">{revealed(subject)}</code>
      )}
      {kind === "call" && <span className="text-xs font-normal text-muted">{mainArgument(JSON.parse(subject))}</span>}
    </>
  );
  const hint = (
    <>
      {t(scope.kind)}{" "}
      <Link href={`/${PAGES[scope.kind]}/${scope.id}`} className="link">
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

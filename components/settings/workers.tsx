"use client";

import { ShieldCheck, ShieldOff } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Callout } from "@/components/ui/callout";
import { Loaded } from "@/components/ui/states";
import { RelativeTime } from "@/components/ui/time";
import { useLiveList } from "@/lib/client/live";
import { taskMoved } from "@/lib/client/resources";
import type { Worker } from "@/lib/domain/wire/overview";
import { Rows, SettingRow } from "./setting-row";

export function Workers(): ReactNode {
  const t = useTranslations("settings.workers");
  const workers = useLiveList<Worker>("/workers", { settings: true, task: taskMoved });
  const none = <Callout tone="warn">{t.rich("none", { code: (text) => <code>{text}</code> })}</Callout>;
  return (
    <Loaded live={workers}>
      {(items) =>
        items.length === 0 ? (
          none
        ) : (
          <Rows>
            {items.map((worker) => (
              <WorkerRow key={worker.id} worker={worker} />
            ))}
          </Rows>
        )
      }
    </Loaded>
  );
}

function WorkerRow({ worker: { host, pid, running, sandbox, started_at } }: { worker: Worker }): ReactNode {
  const t = useTranslations("settings.workers");
  const hint = t.rich("detail", { pid: String(pid), running, when: () => <RelativeTime at={started_at} /> });
  return (
    <SettingRow label={host} hint={hint} below={!sandbox && <p className="text-xs text-muted">{t("noSandboxHint")}</p>}>
      <Badge tone={sandbox ? "ok" : "warn"}>
        {sandbox ? <ShieldCheck /> : <ShieldOff />}
        {t(sandbox ? "sandbox" : "noSandbox")}
      </Badge>
    </SettingRow>
  );
}

"use client";

import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { endAllSessionsAction, endSessionAction } from "@/app/actions/access";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Confirm } from "@/components/ui/dialog";
import { Section } from "@/components/ui/page";
import { Loaded } from "@/components/ui/states";
import { RelativeTime } from "@/components/ui/time";
import { useAction } from "@/lib/client/action";
import { browserName } from "@/lib/client/browser-name";
import { useLiveList } from "@/lib/client/live";
import { leaveSession } from "@/lib/client/session";
import type { Session } from "@/lib/domain/wire/access";
import { Rows, SettingRow } from "../setting-row";

export function SessionsSection(): ReactNode {
  const t = useTranslations("access.sessions");
  const section = useTranslations("settings.section.sessions");
  const sessions = useLiveList<Session>("/sessions", { settings: true });
  const [asking, setAsking] = useState(false);
  const endAll = useAction(endAllSessionsAction, { onSuccess: leaveSession });
  const actions = (
    <Button pending={endAll.pending} onClick={() => setAsking(true)}>
      {t("everywhere")}
    </Button>
  );
  return (
    <Section id="sessions" title={section("title")} description={section("description")} actions={actions}>
      <Rows>
        <Loaded live={sessions}>
          {(items) =>
            items
              .toSorted((a, b) => Number(b.current) - Number(a.current))
              .map((session) => <SessionRow key={session.id} session={session} />)
          }
        </Loaded>
      </Rows>
      <Confirm
        open={asking}
        onOpenChange={setAsking}
        title={t("everywhereTitle")}
        description={t("everywhereHint")}
        confirmLabel={t("everywhere")}
        onConfirm={() => void endAll.run(undefined)}
      />
    </Section>
  );
}

function SessionRow({ session }: { session: Session }): ReactNode {
  const t = useTranslations("access.sessions");
  const { id, current, token_name, created_at, last_used_at } = session;
  const end = useAction(endSessionAction, { onSuccess: current ? leaveSession : undefined });
  const label = (
    <>
      <span title={session.user_agent}>{browserName(session.user_agent) || t("unknown")}</span>
      {current && <Badge>{t("current")}</Badge>}
    </>
  );
  const hint = (
    <>
      {t.rich("detail", {
        since: () => <RelativeTime at={created_at} />,
        used: () => <RelativeTime at={last_used_at ?? created_at} />,
      })}
      {token_name !== null && ` · ${t("byToken", { name: token_name })}`}
    </>
  );
  return (
    <SettingRow label={label} hint={hint}>
      <Button pending={end.pending} onClick={() => void end.run({ id })}>
        {t("signOut")}
      </Button>
    </SettingRow>
  );
}

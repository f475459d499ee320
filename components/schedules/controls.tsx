"use client";

import { Play } from "lucide-react";
import { useTranslations } from "next-intl";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { toast } from "sonner";
import { runScheduleAction, updateScheduleAction } from "@/app/actions/schedules";
import { Button } from "@/components/ui/button";
import { Switch } from "@/components/ui/switch";
import { useAction } from "@/lib/client/action";
import type { Schedule } from "@/lib/domain/wire/schedule";

export function EnabledSwitch({ schedule: { id, name, enabled } }: { schedule: Schedule }): ReactNode {
  const t = useTranslations("schedules");
  const toggle = useAction((input: { id: string; enabled: boolean }) => updateScheduleAction(input), {
    optimistic: (input) => ({ ...input, paused_reason: null }),
  });
  return (
    <Switch
      aria-label={t("switch", { name })}
      checked={enabled}
      onCheckedChange={(checked) => toggle.run({ id, enabled: checked })}
    />
  );
}

/** `inRow` makes it small and quiet, since a list has one on every line. */
export function RunNow({ schedule: { id, name }, inRow }: { schedule: Schedule; inRow?: boolean }): ReactNode {
  const t = useTranslations("schedules");
  const router = useRouter();
  const run = useAction(runScheduleAction, {
    onSuccess: (task) =>
      toast(t("started", { name }), {
        action: { label: t("openTask"), onClick: () => router.push(`/tasks/${task.id}`) },
      }),
  });
  return (
    <Button
      size={inRow ? "sm" : "md"}
      variant={inRow ? "ghost" : "secondary"}
      pending={run.pending}
      onClick={() => run.run({ id })}
    >
      <Play />
      <span className="max-sm:sr-only">{t("runNow")}</span>
    </Button>
  );
}

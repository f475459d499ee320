"use client";

import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { resetDamagedSettingAction } from "@/app/actions/settings";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { useAction } from "@/lib/client/action";
import { settingLabel } from "@/lib/domain/setting-label";

export function DamagedSetting({ name }: { name: string }): ReactNode {
  const t = useTranslations("settings.damaged");
  const locale = useLocale();
  const reset = useAction(resetDamagedSettingAction);
  const button = (
    <Button size="sm" pending={reset.pending} onClick={() => void reset.run({ name })}>
      {t("reset")}
    </Button>
  );
  return (
    <Callout tone="danger" action={button}>
      {t("why", { name: settingLabel(name)[locale] })}
    </Callout>
  );
}

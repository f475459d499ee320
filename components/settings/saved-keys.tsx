"use client";

import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Confirm } from "@/components/ui/dialog";
import { presetOf } from "@/lib/domain/model-presets";
import type { ProviderName } from "@/lib/domain/settings";
import type { ProviderView, SettingsView } from "@/lib/domain/wire/settings";
import { SettingRow } from "./setting-row";
import { useSave } from "./use-save";

/** A key outlives the choice of its model, since tasks and subagent types may name models of their own. */
export function SavedKeys({ settings }: { settings: SettingsView }): ReactNode {
  const providers = Object.entries(settings.providers) as [ProviderName, ProviderView][];
  return providers
    .filter(([, view]) => view.key !== "none" && view.key_variable === null)
    .map(([provider, view]) => <SavedKey key={provider} provider={provider} view={view} />);
}

function SavedKey({ provider, view }: { provider: ProviderName; view: ProviderView }): ReactNode {
  const t = useTranslations("settings");
  const save = useSave({ inline: false });
  const [asking, setAsking] = useState(false);
  const service = presetOf(provider, view.base_url)?.name ?? view.base_url ?? provider;
  return (
    <SettingRow label={t("keys.label", { service })} hint={t(view.key === "lost" ? "keyLost" : "keys.hint")}>
      <Button pending={save.pending} onClick={() => setAsking(true)}>
        {t("keys.forget")}
      </Button>
      <Confirm
        open={asking}
        onOpenChange={setAsking}
        title={t("keys.ask", { service })}
        description={t("keys.consequence")}
        confirmLabel={t("keys.forget")}
        onConfirm={() =>
          void save.run({ providers: { [provider]: view.base_url === null ? null : { forget_key: true } } })
        }
      />
    </SettingRow>
  );
}

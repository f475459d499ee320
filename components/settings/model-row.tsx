"use client";

import { Check, TriangleAlert } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { presetOf } from "@/lib/domain/model-presets";
import type { ProviderName } from "@/lib/domain/settings";
import type { SettingsView } from "@/lib/domain/wire/settings";
import { ConnectForm, type ModelRole } from "./connect-form";
import { FixedBy, SettingRow } from "./setting-row";
import { TestButton } from "./test-button";
import { TestOutcome, useModelTest } from "./test-outcome";
import { useSave } from "./use-save";

interface ModelRowProps {
  settings: SettingsView;
  role: ModelRole;
}

/** The model in force, or the form that chooses it. The main model's form stays open until one is usable. */
export function ModelRow({ settings, role }: ModelRowProps): ReactNode {
  const t = useTranslations("settings");
  const [editing, setEditing] = useState(false);
  const id = settings[role];
  const keyLost = Object.entries(settings.providers).some(
    ([name, { key }]) => key === "lost" && id?.startsWith(`${name}/`),
  );
  const needed = role === "model" && (!settings.model_usable || keyLost);

  if (needed || editing) {
    const close = (): void => setEditing(false);
    const form = <ConnectForm settings={settings} role={role} onSaved={close} onCancel={needed ? undefined : close} />;
    return (
      <SettingRow label={t(needed ? "model.connect" : `model.${role}`)} hint={t(`model.${role}_hint`)} below={form} />
    );
  }
  if (id !== null) return <ChosenModel settings={settings} role={role} id={id} onEdit={() => setEditing(true)} />;
  return (
    <SettingRow label={t(`model.${role}`)} hint={t(`model.${role}_hint`)}>
      <Button onClick={() => setEditing(true)}>{t("model.choose")}</Button>
    </SettingRow>
  );
}

function ChosenModel({ settings, role, id, onEdit }: ModelRowProps & { id: string; onEdit(): void }): ReactNode {
  const t = useTranslations("settings");
  const save = useSave({ inline: false });
  const provider = id.slice(0, id.indexOf("/")) as ProviderName;
  const test = useModelTest({ provider, model: id.slice(provider.length + 1) });
  const { base_url: url, key } = settings.providers[provider];
  const usable = key !== "lost" && (provider === "compatible" ? url !== null : key === "set");
  const fixedBy = role === "model" ? settings.fixed.model : undefined;

  const label = (
    <>
      {t(`model.${role}`)}
      <Badge tone={usable ? "ok" : "warn"}>
        {usable ? <Check /> : <TriangleAlert />}
        {t(usable ? "model.connected" : "model.unusable")}
      </Badge>
    </>
  );
  const hint = (
    <span className="flex flex-wrap items-center gap-x-2 gap-y-0.5 pt-0.5">
      <code className="text-ink">{id}</code>
      <span>{presetOf(provider, url)?.name ?? url}</span>
      {fixedBy && <FixedBy variable={fixedBy} />}
    </span>
  );
  return (
    <SettingRow label={label} hint={hint} below={<TestOutcome outcome={test.outcome} />}>
      <TestButton test={test} onClick={() => void test.run()}>
        {t("test.button")}
      </TestButton>
      <Button onClick={onEdit}>{t("change")}</Button>
      {role === "fallback_model" && (
        <Button variant="ghost" pending={save.pending} onClick={() => void save.run({ fallback_model: null })}>
          {t("remove")}
        </Button>
      )}
    </SettingRow>
  );
}

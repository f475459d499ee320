"use client";

import { Check, CircleDashed, CircleX, TriangleAlert } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { RelativeTime } from "@/components/ui/time";
import { useKeptForm } from "@/lib/client/form";
import { presetOf } from "@/lib/domain/model-presets";
import type { ProviderName } from "@/lib/domain/settings";
import type { SettingsView } from "@/lib/domain/wire/settings";
import { translated } from "@/lib/i18n/translated";
import { ConnectForm, type ModelRole } from "./connect-form";
import { FixedBy, SettingRow } from "./setting-row";
import { TestButton } from "./test-button";
import { TestOutcome, useModelTest } from "./test-outcome";
import type { KeptConnection } from "./use-connection";
import { useSave } from "./use-save";

const LOOKS = {
  connected: ["ok", Check],
  untried: ["neutral", CircleDashed],
  failing: ["danger", CircleX],
  unusable: ["warn", TriangleAlert],
} as const;

interface ModelRowProps {
  settings: SettingsView;
  role: ModelRole;
}

/** The model in force, or the form that chooses it. The main model's form stays open until one is usable. */
export function ModelRow({ settings, role }: ModelRowProps): ReactNode {
  const t = useTranslations("settings");
  const [editing, setEditing] = useState(false);
  const kept = useKeptForm<KeptConnection>(`connect:${role}`);
  const id = settings[role];
  const keyLost = Object.entries(settings.providers).some(
    ([name, { key }]) => key === "lost" && id?.startsWith(`${name}/`),
  );
  const needed = role === "model" && (!settings.model_usable || keyLost);

  if (needed || editing || kept.edited) {
    const close = (): void => {
      kept.discard();
      setEditing(false);
    };
    const form = (
      <ConnectForm settings={settings} role={role} kept={kept} onSaved={close} onCancel={needed ? undefined : close} />
    );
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
  const locale = useLocale();
  const save = useSave({ inline: false });
  const provider = id.slice(0, id.indexOf("/")) as ProviderName;
  const test = useModelTest({ provider, model: id.slice(provider.length + 1) });
  const { base_url: url, key } = settings.providers[provider];
  const usable = key !== "lost" && (provider === "compatible" ? url !== null : key === "set");
  const fixedBy = role === "model" ? settings.fixed.model : undefined;

  const last = settings.last_attempts[role];
  const state = !usable ? "unusable" : !last ? "untried" : last.error === null ? "connected" : "failing";
  const [tone, Icon] = LOOKS[state];
  const error = last && translated(last, "error", locale);
  // A test from here may fail before it reaches the model, and one that passed may have been overtaken.
  const tested = test.outcome?.ok && error && !last.test ? null : test.outcome;
  const outcome = tested ?? (error && !test.pending ? { ok: false as const, error: { message: error } } : null);

  const label = (
    <>
      {t(`model.${role}`)}
      <Badge tone={tone}>
        <Icon />
        {t(`model.${state}`)}
      </Badge>
    </>
  );
  const hint = (
    <span className="flex flex-wrap items-center gap-x-2 gap-y-0.5 pt-0.5">
      <code className="text-ink">{id}</code>
      <span>{presetOf(provider, url)?.name ?? url}</span>
      {last && <RelativeTime at={last.at} />}
      {fixedBy && <FixedBy variable={fixedBy} />}
    </span>
  );
  return (
    <SettingRow label={label} hint={hint} below={<TestOutcome outcome={outcome} />}>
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

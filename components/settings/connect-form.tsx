"use client";

import { useLocale, useTranslations } from "next-intl";
import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { toast } from "sonner";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import type { KeptForm } from "@/lib/client/form";
import { type Preset, presetOf, regionOf } from "@/lib/domain/model-presets";
import type { SettingsView } from "@/lib/domain/wire/settings";
import { ModelList } from "./model-list";
import { PresetPicker } from "./preset-picker";
import { SecretInput } from "./secret-input";
import { FixedBy } from "./setting-row";
import { TestButton } from "./test-button";
import { type ModelTested, TestOutcome, useModelTest, useTestText } from "./test-outcome";
import { type KeptConnection, useConnection } from "./use-connection";
import { useModelList } from "./use-model-list";
import { useSave } from "./use-save";

export type ModelRole = "model" | "fallback_model";

/** A refusal that names one of these shows under it. */
const FIELDS = ["base_url", "api_key", "model"];

interface ConnectFormProps {
  settings: SettingsView;
  role: ModelRole;
  kept: KeptForm<KeptConnection>;
  onSaved(): void;
  onCancel?: () => void;
}

export function ConnectForm({ settings, role, kept, onSaved, onCancel }: ConnectFormProps): ReactNode {
  const t = useTranslations("settings");
  const locale = useLocale();
  const [form, change, choose] = useConnection(settings, settings[role], kept);
  const [listing, loadModels] = useModelList(form);
  const save = useSave();
  const describeTest = useTestText();
  const [connecting, setConnecting] = useState(false);

  const { provider, saved, preset } = form;
  const fixedModel = role === "model" ? settings.fixed.model : undefined;
  const model = form.model.trim() || (listing?.models?.length === 1 ? (listing.models[0] ?? "") : "");
  const test = useModelTest({ ...form.server, model });
  const refused = save.error ?? (test.outcome?.ok === false ? test.outcome.error : null);
  // With a wrong key or address there is no model to choose, and the list's failure says why.
  const listFailure = refused?.field === "model" && model === "" ? listing?.failure : undefined;
  const problem = listFailure === undefined ? refused : { message: listFailure, field: undefined };
  const errorOf = (field: string): string | undefined => (problem?.field === field ? problem.message : undefined);

  // There is one address for compatible servers, so the main model and the fallback can't be on two of them.
  const other = settings[role === "model" ? "fallback_model" : "model"];
  const sharesServer = other?.startsWith("compatible/") === true;
  const serverHeld = settings.providers.compatible.base_url_variable !== null || (sharesServer && role !== "model");
  const dropsFallback = sharesServer && role === "model" && provider === "compatible" && "base_url" in form.server;

  function allowed(candidate: Preset | undefined): boolean {
    const name = candidate?.provider ?? "compatible";
    if (fixedModel && !settings.model?.startsWith(`${name}/`)) return false;
    return name !== "compatible" || !serverHeld || candidate === presetOf(name, settings.providers[name].base_url);
  }

  const loadSaved = useEffectEvent(() => void loadModels(form));
  useEffect(() => loadSaved(), []);

  async function store(tested?: ModelTested): Promise<void> {
    const { provider: _, ...connection } = form.server;
    const result = await save.run({
      ...(!fixedModel && { [role]: `${provider}/${model}` }),
      ...(dropsFallback && { fallback_model: null }),
      ...(Object.keys(connection).length > 0 && { providers: { [provider]: connection } }),
    });
    if (!result.ok) return;
    toast.success(t(tested ? "model.saved" : "saved"), { description: tested && describeTest(tested) });
    onSaved();
  }

  async function connect(): Promise<void> {
    setConnecting(true);
    // Enter in the key's field leaves no field, and should still bring the list.
    void loadModels(form);
    const outcome = test.outcome?.ok ? test.outcome : await test.run();
    if (outcome?.ok) await store(outcome.data);
    setConnecting(false);
  }

  function keyHint(): ReactNode {
    const variable = saved.key_variable;
    if (variable) return <FixedBy variable={variable} />;
    if (saved.key === "lost") return t("keyLost");
    const href = preset?.keysUrl?.[regionOf(locale)];
    if (!href) return t("connect.keyOptional");
    const link = (text: ReactNode): ReactNode => (
      <a href={href} target="_blank" rel="noreferrer" className="link">
        {text}
      </a>
    );
    return t.rich("connect.keyHint", { service: preset.name, link });
  }

  function urlHint(): ReactNode {
    const variable = saved.base_url_variable ?? saved.key_variable;
    if (variable) return <FixedBy variable={variable} />;
    if (serverHeld && provider === "compatible") return t("connect.oneServer");
    const elsewhere = Object.values(preset?.baseUrl ?? {}).find((url) => url !== form.baseUrl);
    if (preset?.baseUrl?.global !== preset?.baseUrl?.china) return t("connect.region", { url: elsewhere ?? "" });
    return t(preset?.name === "llama.cpp" ? "connect.llamaHint" : "connect.urlHint");
  }

  function modelHint(): ReactNode {
    if (fixedModel) return <FixedBy variable={fixedModel} />;
    if (listing === null || listFailure !== undefined) return t("connect.modelHint");
    if (listing.failure !== undefined) return <span className="text-warn">{listing.failure}</span>;
    return listing.models ? t("connect.listed", { count: listing.models.length }) : t("connect.listing");
  }

  const urlLocked = Boolean(saved.base_url_variable ?? saved.key_variable) || (serverHeld && provider === "compatible");
  const saveAnyway = (
    <Button size="sm" pending={save.pending} onClick={() => void store()}>
      {t("connect.saveAnyway")}
    </Button>
  );
  return (
    <form
      aria-label={t(`model.${role}`)}
      className="grid grid-cols-1 gap-4"
      onSubmit={(event) => {
        event.preventDefault();
        if (!connecting) void connect();
      }}
    >
      <PresetPicker value={preset} allowed={allowed} onChange={(next) => void loadModels(choose(next))} />
      {(provider === "compatible" || saved.base_url !== null) && (
        <Field label={t("connect.url")} hint={urlHint()} error={errorOf("base_url")}>
          <Input
            inputMode="url"
            autoCapitalize="none"
            spellCheck={false}
            placeholder="https://api.example.com/v1"
            disabled={urlLocked}
            value={form.baseUrl}
            onChange={(event) => change({ baseUrl: event.target.value })}
            onBlur={() => void loadModels(form)}
          />
        </Field>
      )}
      <Field label={t("apiKey")} hint={keyHint()} error={errorOf("api_key")}>
        <SecretInput
          saved={form.hasKey}
          disabled={saved.key_variable !== null}
          value={form.apiKey}
          onChange={({ target, nativeEvent }) => {
            const next = change({ apiKey: target.value });
            if (nativeEvent instanceof InputEvent && nativeEvent.inputType === "insertFromPaste") void loadModels(next);
          }}
          onBlur={() => void loadModels(form)}
        />
      </Field>
      <Field label={t("connect.model")} hint={modelHint()} error={errorOf("model")}>
        <Input
          autoComplete="off"
          autoCapitalize="none"
          spellCheck={false}
          placeholder={model}
          disabled={fixedModel !== undefined}
          value={form.model}
          onChange={(event) => change({ model: event.target.value })}
        />
        {listing?.models && !fixedModel && (
          <ModelList models={listing.models} typed={model} onPick={(picked) => change({ model: picked })} />
        )}
      </Field>
      {dropsFallback && <Callout tone="warn">{t("connect.dropsFallback")}</Callout>}
      <div className="flex flex-wrap gap-2">
        <Button type="submit" variant="primary" pending={connecting}>
          {t("connect.submit")}
        </Button>
        <TestButton test={test} onClick={() => void test.run()}>
          {t("test.button")}
        </TestButton>
        {onCancel && (
          <Button variant="ghost" onClick={onCancel}>
            {t("cancel")}
          </Button>
        )}
      </div>
      {!FIELDS.includes(problem?.field ?? "") && (
        <TestOutcome
          outcome={problem ? { ok: false, error: problem } : test.outcome}
          action={model !== "" && saveAnyway}
        />
      )}
    </form>
  );
}

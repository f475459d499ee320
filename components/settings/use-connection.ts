import { useLocale } from "next-intl";
import { useState } from "react";
import type { KeptForm } from "@/lib/client/form";
import type { ConnectionDraft } from "@/lib/domain/connection";
import { type Preset, presetOf, PRESETS, regionOf } from "@/lib/domain/model-presets";
import type { ProviderName } from "@/lib/domain/settings";
import type { ProviderView, SettingsView } from "@/lib/domain/wire/settings";

export interface ConnectionFields {
  /** Undefined: another compatible server. */
  preset: Preset | undefined;
  baseUrl: string;
  apiKey: string;
  model: string;
}

/** What outlasts a reload, which the key must not. The preset goes by its name, or null for another server. */
export type KeptConnection = Pick<ConnectionFields, "baseUrl" | "model"> & { preset: string | null };

export interface Connection extends ConnectionFields {
  provider: ProviderName;
  saved: ProviderView;
  /** The saved key applies, since the address is the one that it was saved for. */
  hasKey: boolean;
  /** What it takes to ask the server for its models. */
  server: ConnectionDraft;
  reachable: boolean;
}

function describe(settings: SettingsView, fields: ConnectionFields): Connection {
  const provider = fields.preset?.provider ?? "compatible";
  const saved = settings.providers[provider];
  const moved = fields.baseUrl !== (saved.base_url ?? "");
  const hasKey = saved.key === "set" && !moved;
  const server = {
    provider,
    ...(moved && { base_url: fields.baseUrl.trim() || null }),
    ...(fields.apiKey.trim() !== "" && { api_key: fields.apiKey }),
  };
  const keyed = hasKey || server.api_key !== undefined || !fields.preset?.keysUrl;
  const reachable = keyed && (provider !== "compatible" || fields.baseUrl.trim() !== "");
  return { ...fields, provider, saved, hasKey, server, reachable };
}

/** The fields of the form that connects a model, starting from the model `id`. */
export function useConnection(
  settings: SettingsView,
  id: string | null,
  kept: KeptForm<KeptConnection>,
): [Connection, (change: Partial<ConnectionFields>) => Connection, (preset: Preset | undefined) => Connection] {
  const locale = useLocale();
  const [idProvider, ...name] = (id ?? "").split("/");

  function fieldsOf(preset: Preset | undefined): ConnectionFields {
    const provider = preset?.provider ?? "compatible";
    const savedUrl = settings.providers[provider].base_url;
    const isSaved = presetOf(provider, savedUrl) === preset;
    const baseUrl = (isSaved ? savedUrl : preset?.baseUrl?.[regionOf(locale)]) ?? "";
    // A key typed for one service is never carried to the next.
    return { preset, baseUrl, apiKey: "", model: isSaved && idProvider === provider ? name.join("/") : "" };
  }

  const [fields, setFields] = useState((): ConnectionFields => {
    const { preset, ...typed } = kept.edits;
    if (preset !== undefined) return { ...fieldsOf(PRESETS.find((each) => each.name === preset)), ...typed };
    const providers = Object.entries(settings.providers) as [ProviderName, ProviderView][];
    const start =
      providers.find(([provider]) => provider === idProvider) ??
      providers.find(([, view]) => view.key !== "none" || view.base_url !== null);
    return fieldsOf(start ? presetOf(start[0], start[1].base_url) : PRESETS[0]);
  });

  function change(next: Partial<ConnectionFields>): Connection {
    setFields((now) => ({ ...now, ...next }));
    const changed = { ...fields, ...next };
    kept.change({ preset: changed.preset?.name ?? null, baseUrl: changed.baseUrl, model: changed.model });
    return describe(settings, changed);
  }

  return [describe(settings, fields), change, (preset) => change(fieldsOf(preset))];
}

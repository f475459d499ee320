import { mkdirSync } from "node:fs";
import { join } from "node:path";
import type { Tx } from "@/lib/db/client";
import { readSettingRows, type SettingRows } from "@/lib/db/setting-rows";
import { tidyBaseUrl } from "@/lib/domain/base-url";
import { isMasked, secretsOf } from "@/lib/domain/mcp-secrets";
import {
  type McpServer,
  type ProviderName,
  type SearchService,
  SETTING_DEFAULTS,
  type Settings,
} from "@/lib/domain/settings";
import { config } from "@/lib/host/config";
import { providerEnv } from "@/lib/host/provider-env";
import { rememberSecret } from "@/lib/host/secrets";

/** What is in force now, in one statement. Holds secrets: the browser gets `getSettingsView`. */
export async function loadSettings(tx: Tx): Promise<Settings> {
  return resolveSettings(await readSettingRows(tx));
}

export function resolveSettings(rows: SettingRows): Settings {
  const env = config();
  const damaged = (key: keyof Settings): boolean => rows.damaged.includes(key);
  const dailyUsd = env.dailyUsd ?? (damaged("dailyUsd") ? 0 : (rows.dailyUsd?.value ?? null));
  const unsetTokens = damaged("dailyTokens") ? 0 : SETTING_DEFAULTS.dailyTokens;
  const settings: Settings = {
    model: env.model ?? rows.model?.value ?? null,
    fallbackModel: rows.fallbackModel?.value ?? null,
    providers: {
      anthropic: resolveProvider(rows, "anthropic"),
      openai: resolveProvider(rows, "openai"),
      google: resolveProvider(rows, "google"),
      compatible: resolveProvider(rows, "compatible"),
    },
    contextWindow: rows.contextWindow?.value ?? null,
    prices: rows.prices?.value ?? {},
    workspace:
      env.workspace ??
      rows.workspace?.value ??
      // Not the default one, whose files work that was meant for another folder must not touch.
      folderAtHome(damaged("workspace") ? "empty-workspace" : "workspace"),
    // A stored null lifts the default cap.
    dailyTokens: env.dailyTokens ?? (rows.dailyTokens ? rows.dailyTokens.value : unsetTokens),
    // Without the owner's prices, spending can't be held to a dollar cap.
    dailyUsd: dailyUsd !== null && damaged("prices") ? 0 : dailyUsd,
    chatTurnTokens: rows.chatTurnTokens?.value ?? SETTING_DEFAULTS.chatTurnTokens,
    delegationDepth: rows.delegationDepth?.value ?? SETTING_DEFAULTS.delegationDepth,
    taskSteps: rows.taskSteps?.value ?? SETTING_DEFAULTS.taskSteps,
    taskTimeoutSeconds: rows.taskTimeoutSeconds?.value ?? SETTING_DEFAULTS.taskTimeoutSeconds,
    modelSilenceSeconds: rows.modelSilenceSeconds?.value ?? SETTING_DEFAULTS.modelSilenceSeconds,
    approvalTimeoutSeconds: rows.approvalTimeoutSeconds?.value ?? SETTING_DEFAULTS.approvalTimeoutSeconds,
    retentionDays: rows.retentionDays?.value ?? null,
    search: resolveSearch(rows),
    mcpServers: resolveMcpServers(rows),
  };
  const secrets = [
    ...Object.values(settings.providers).map((provider) => provider.apiKey),
    rows.search?.secret,
    ...Object.values(settings.mcpServers).flatMap(secretsOf),
  ];
  for (const secret of secrets) if (secret) rememberSecret(secret);
  return settings;
}

function folderAtHome(name: string): string {
  const folder = join(config().home, name);
  mkdirSync(folder, { recursive: true });
  return folder;
}

/** A key is used only with the address that it was given for, be that in the environment or on the page. */
function resolveProvider(rows: SettingRows, name: ProviderName): Settings["providers"][ProviderName] {
  const env = providerEnv(name);
  const stored = rows[`provider.${name}`];
  const envUrl = env.baseUrl && tidyBaseUrl(env.baseUrl.value);
  if (env.apiKey) return { apiKey: env.apiKey.value, baseUrl: envUrl };
  const baseUrl = envUrl ?? stored?.value.baseUrl ?? null;
  return { apiKey: stored?.value.baseUrl === baseUrl ? stored.secret : null, baseUrl };
}

function resolveSearch({ search }: SettingRows): SearchService | null {
  if (!search) return null;
  const { kind, url } = search.value;
  if (kind === "searxng") return url === null ? null : { kind, url };
  return search.secret === null ? null : { kind, apiKey: search.secret };
}

function resolveMcpServers({ mcpServers }: SettingRows): Record<string, McpServer> {
  const saved = Object.entries(mcpServers?.secret ?? {});
  return Object.fromEntries(saved.filter(([, server]) => !server.disabled && !isMasked(server)));
}

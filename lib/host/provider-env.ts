import type { ProviderName } from "@/lib/domain/settings";

/** The variables that each provider's own tools read, the first that is set winning. */
const VARIABLES: Record<ProviderName, { apiKey: string[]; baseUrl: string[] }> = {
  anthropic: { apiKey: ["ANTHROPIC_API_KEY"], baseUrl: ["ANTHROPIC_BASE_URL"] },
  openai: { apiKey: ["OPENAI_API_KEY"], baseUrl: ["OPENAI_BASE_URL"] },
  google: {
    apiKey: ["GOOGLE_GENERATIVE_AI_API_KEY", "GEMINI_API_KEY", "GOOGLE_API_KEY"],
    baseUrl: ["GOOGLE_GEMINI_BASE_URL"],
  },
  compatible: { apiKey: ["BELFRY_API_KEY"], baseUrl: ["BELFRY_BASE_URL"] },
};

export interface EnvValue {
  variable: string;
  value: string;
}

function firstSet(variables: string[]): EnvValue | null {
  for (const variable of variables) {
    const value = process.env[variable]?.trim();
    if (value) return { variable, value };
  }
  return null;
}

export function providerEnv(provider: ProviderName): { apiKey: EnvValue | null; baseUrl: EnvValue | null } {
  const baseUrl = firstSet(VARIABLES[provider].baseUrl);
  // A key goes only to the address that came with it, and a compatible server has no default address.
  const homeless = provider === "compatible" && baseUrl === null;
  return { apiKey: homeless ? null : firstSet(VARIABLES[provider].apiKey), baseUrl };
}

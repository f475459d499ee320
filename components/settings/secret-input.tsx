"use client";

import { useTranslations } from "next-intl";
import type { ComponentProps, ReactNode } from "react";
import { Input } from "@/components/ui/input";

/** Starts empty even when a secret is `saved`, since the server never sends one back. */
export function SecretInput({ saved, ...rest }: ComponentProps<"input"> & { saved: boolean }): ReactNode {
  const t = useTranslations("settings");
  const placeholder = rest.disabled ? "••••••••" : t("keySaved");
  // Browsers ignore "off" here, and would fill in the sign-in token.
  return <Input type="password" autoComplete="new-password" placeholder={saved ? placeholder : undefined} {...rest} />;
}

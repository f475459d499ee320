"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Crashed } from "@/components/shell/crashed";
import { Page } from "@/components/ui/page";

export default function PageError({ error }: { error: Error }): ReactNode {
  const t = useTranslations("shell.crashed");
  return (
    <Page title={t("page")}>
      <Crashed error={error} />
    </Page>
  );
}

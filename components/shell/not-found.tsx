"use client";

import { SearchX } from "lucide-react";
import { useTranslations } from "next-intl";
import Link from "next/link";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Empty } from "@/components/ui/states";

export function NotFound(): ReactNode {
  const t = useTranslations();
  const home = (
    <Button asChild>
      <Link href="/">{t("shell.backToChat")}</Link>
    </Button>
  );
  return <Empty icon={SearchX} title={t("ui.notFound")} description={t("ui.notFoundHint")} action={home} />;
}

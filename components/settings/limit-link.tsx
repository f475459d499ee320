"use client";

import { CircleDollarSign, Gauge } from "lucide-react";
import Link from "next/link";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { useTask } from "@/lib/client/resources";

interface LinkProps {
  variant?: "ghost" | "secondary";
  onClick?(): void;
}

/** Opens the price form, for the default model unless one is given. */
export function PriceLink({ model, variant, onClick }: LinkProps & { model?: string | null }): ReactNode {
  const t = useTranslations("tasks.caps");
  return (
    <Button size="sm" variant={variant} asChild>
      <Link href={`/settings?price=${encodeURIComponent(model ?? "")}#model`} prefetch={false} onClick={onClick}>
        <CircleDollarSign />
        {t("setPrice")}
      </Link>
    </Button>
  );
}

export function TaskPriceLink({ taskId, ...link }: LinkProps & { taskId: string }): ReactNode {
  return <PriceLink {...link} model={useTask(taskId).data?.model} />;
}

export function CapsLink({ variant, onClick }: LinkProps): ReactNode {
  const t = useTranslations("tasks.caps");
  return (
    <Button size="sm" variant={variant} asChild>
      <Link href="/settings#caps" prefetch={false} onClick={onClick}>
        <Gauge />
        {t("open")}
      </Link>
    </Button>
  );
}

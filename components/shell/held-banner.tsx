import { CirclePause } from "lucide-react";
import Link from "next/link";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useStatus } from "@/lib/client/resources";

/** Says on every page that a daily cap or a missing price keeps work from running. */
export function HeldBanner(): ReactNode {
  const t = useTranslations("tasks.caps");
  const status = useStatus().data;
  if (!status || (!status.cap_reached && status.held_schedules === 0)) return null;
  return (
    <output className="flex shrink-0 gap-2 border-b bg-warn-soft px-4 py-1.5 md:px-6">
      <CirclePause className="mt-0.75 size-3.5 shrink-0 text-warn" />
      <span>
        <strong className="mr-2 font-semibold">{t("held")}</strong>
        <span className="mr-2 text-muted">
          {status.cap_reached
            ? t(status.cap_is_zero ? "heldAtZero" : "heldAll")
            : t("heldSome", { count: status.held_schedules })}
        </span>
        <Link href="/settings#caps" prefetch={false} className="link">
          {t("open")}
        </Link>
      </span>
    </output>
  );
}

"use client";

import { CircleAlert, Clock, Send } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { retryDeliveryAction } from "@/app/actions/channels";
import { cn } from "@/components/ui/cn";
import { useAction } from "@/lib/client/action";
import type { Delivery } from "@/lib/domain/wire/card";
import { translated } from "@/lib/i18n/translated";

const ICONS = { pending: Clock, sent: Send, failed: CircleAlert };

function Retry({ id }: { id: string }): ReactNode {
  const t = useTranslations("ui");
  const retry = useAction(retryDeliveryAction);
  return (
    <button type="button" className="link ml-1.5" disabled={retry.pending} onClick={() => void retry.run({ id })}>
      {t("retry")}
    </button>
  );
}

/** What became of the card on each channel that it was sent to. */
export function Deliveries({ deliveries }: { deliveries: Delivery[] }): ReactNode {
  const t = useTranslations("cards.delivery");
  const locale = useLocale();
  if (deliveries.length === 0) return null;
  return (
    <ul className="mt-2.5 flex flex-wrap gap-x-4 gap-y-1 text-xs text-faint">
      {deliveries.map((delivery) => {
        const { id, channel, status, attempts, error } = delivery;
        const Icon = ICONS[status];
        return (
          <li key={id} className={cn("flex min-w-0 gap-1.5 wrap-anywhere", status === "failed" && "text-danger")}>
            <Icon className="mt-0.5 size-3 shrink-0" />
            <span>
              {t(status === "pending" && error ? "retrying" : status, { channel, attempts })}
              {error && ` · ${translated(delivery, "error", locale)}`}
              {status === "failed" && <Retry id={id} />}
            </span>
          </li>
        );
      })}
    </ul>
  );
}

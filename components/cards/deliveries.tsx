import { CircleAlert, Clock, Send } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import type { Delivery } from "@/lib/domain/wire/card";

const ICONS = { pending: Clock, sent: Send, failed: CircleAlert };

/** What became of the card on each channel that it was sent to. */
export function Deliveries({ deliveries }: { deliveries: Delivery[] }): ReactNode {
  const t = useTranslations("cards.delivery");
  if (deliveries.length === 0) return null;
  return (
    <ul className="mt-2.5 flex flex-wrap gap-x-4 gap-y-1 text-xs text-faint">
      {deliveries.map(({ id, channel, status, attempts, error }) => {
        const Icon = ICONS[status];
        return (
          <li key={id} className={cn("flex min-w-0 gap-1.5 wrap-anywhere", status === "failed" && "text-danger")}>
            <Icon className="mt-0.5 size-3 shrink-0" />
            {t(status === "pending" && error ? "retrying" : status, { channel, attempts })}
            {status !== "sent" && error && ` · ${error}`}
          </li>
        );
      })}
    </ul>
  );
}

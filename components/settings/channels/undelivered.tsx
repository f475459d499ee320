import Link from "next/link";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { retryChannelAction } from "@/app/actions/channels";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Disclosure } from "@/components/ui/disclosure";
import { Loaded, LoadMore } from "@/components/ui/states";
import { RelativeTime } from "@/components/ui/time";
import { useAction } from "@/lib/client/action";
import { useCards } from "@/lib/client/resources";
import { cardPath } from "@/lib/domain/card-path";
import type { Channel } from "@/lib/domain/wire/channel";

function CardList({ channelId }: { channelId: string }): ReactNode {
  const list = useCards({ undelivered_to: channelId });
  return (
    <>
      <ul className="mt-1.5 space-y-1 pl-4.5">
        <Loaded live={list}>
          {(cards) =>
            cards.map((card) => (
              <li key={card.id}>
                <Link href={cardPath(card)} prefetch={false} className="link">
                  {card.label}
                </Link>{" "}
                <RelativeTime at={card.created_at} className="text-xs text-muted" />
              </li>
            ))
          }
        </Loaded>
      </ul>
      <LoadMore list={list} />
    </>
  );
}

/** The cards that a channel gave up on. They stay counted whatever has been sent since. */
export function Undelivered({ channel: { id, undelivered } }: { channel: Channel }): ReactNode {
  const t = useTranslations();
  const [open, setOpen] = useState(false);
  const retry = useAction(retryChannelAction);
  const again = (
    <Button size="sm" pending={retry.pending} onClick={() => void retry.run({ id })}>
      {t("ui.retry")}
    </Button>
  );
  return (
    <Callout tone="warn" action={again}>
      <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
        <Disclosure className="text-ink">{t("channels.undelivered", { count: undelivered })}</Disclosure>
        {open && <CardList channelId={id} />}
      </details>
    </Callout>
  );
}

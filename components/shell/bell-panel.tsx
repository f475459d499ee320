import { Bell, CheckCheck, X } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import { markReadAction } from "@/app/actions/cards";
import { CardView } from "@/components/cards/card-view";
import { Button, IconButton } from "@/components/ui/button";
import { Segmented } from "@/components/ui/segmented";
import { Empty, Loaded, LoadMore } from "@/components/ui/states";
import { stepThrough } from "@/components/ui/table";
import { useAction } from "@/lib/client/action";
import { useCards } from "@/lib/client/resources";

function DesktopOffer(): ReactNode {
  const t = useTranslations("shell.bell");
  const [permission, setPermission] = useState(globalThis.Notification?.permission);
  if (permission !== "default") return null;
  return (
    <div className="flex shrink-0 items-center justify-between gap-3 border-t px-4 py-2.5 text-muted">
      {t("desktop")}
      <Button size="sm" onClick={async () => setPermission(await Notification.requestPermission())}>
        {t("turnOn")}
      </Button>
    </div>
  );
}

/** Every card of every conversation, with unanswered approvals first. */
export default function BellPanel({ unread, onClose }: { unread: number; onClose(): void }): ReactNode {
  const t = useTranslations();
  const [shown, setShown] = useState<"all" | "unread">("all");
  const approvals = (useCards({ open: true }).data ?? []).filter((card) => shown === "all" || !card.read);
  const list = useCards({ unread: shown === "unread" || undefined, limit: 20 });
  const markRead = useAction(markReadAction, {
    optimistic: () => [...approvals, ...(list.data ?? [])].map(({ id }) => ({ id, read: true })),
  });
  const cards = [...approvals, ...(list.data ?? []).filter((card) => !approvals.some(({ id }) => id === card.id))];

  const scroller = useRef<HTMLDivElement>(null);
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    if (event.ctrlKey || event.metaKey) return;
    stepThrough([...(scroller.current?.querySelectorAll("article") ?? [])], event);
  });
  useEffect(() => {
    const sheet = scroller.current?.parentElement;
    const listener = (event: KeyboardEvent): void => onKey(event);
    sheet?.addEventListener("keydown", listener);
    return () => sheet?.removeEventListener("keydown", listener);
  }, []);

  return (
    <>
      <div className="flex h-12 shrink-0 items-center gap-1 border-b pr-2 pl-3">
        <Segmented
          label={t("shell.bell.show")}
          value={shown}
          onChange={setShown}
          options={[
            { value: "all", label: t("shell.bell.all") },
            { value: "unread", label: t("shell.bell.unread") },
          ]}
          className="mr-auto"
        />
        <Button size="sm" variant="ghost" disabled={unread === 0} onClick={() => markRead.run({ all: true })}>
          <CheckCheck />
          {t("shell.bell.markAll")}
        </Button>
        <IconButton label={t("ui.close")} onClick={onClose}>
          <X />
        </IconButton>
      </div>
      <div ref={scroller} className="relative min-h-0 flex-1 space-y-2.5 overflow-y-auto bg-sunken p-3">
        <Loaded live={list}>
          {() =>
            cards.length === 0 ? (
              <Empty icon={Bell} title={t(`shell.bell.empty.${shown}`)} description={t("shell.bell.emptyHint")} />
            ) : (
              cards.map((card) => <CardView key={card.id} card={card} place="bell" onNavigate={onClose} />)
            )
          }
        </Loaded>
        <LoadMore list={list} />
      </div>
      <DesktopOffer />
    </>
  );
}

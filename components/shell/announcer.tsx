import { usePathname, useRouter } from "next/navigation";
import { useLocale, useTranslations } from "next-intl";
import { type ReactNode, useRef, useState } from "react";
import { toast } from "sonner";
import { useSocketEvent } from "@/lib/client/socket";
import { cardTitle } from "@/lib/domain/card-title";
import { clip } from "@/lib/domain/text";
import { translated } from "@/lib/i18n/translated";

const BURST_GAP_MS = 2000;
const SHOWN_OF_A_BURST = 2;

/** Tells of each new card: by a toast, to screen readers, and on the desktop when the tab isn't in front. */
export function Announcer(): ReactNode {
  const t = useTranslations();
  const locale = useLocale();
  const router = useRouter();
  const pathname = usePathname();
  const burst = useRef({ count: 0, at: 0 });
  const [spoken, setSpoken] = useState<{ id: string; text: string }>();

  useSocketEvent("notification", (card) => {
    const title = cardTitle(card)[locale];
    const warning = translated(card, "warning", locale);
    const href = `/c/${card.conversation_id}`;
    const count = Date.now() - burst.current.at < BURST_GAP_MS ? burst.current.count + 1 : 1;
    burst.current = { count, at: Date.now() };
    const more = count > SHOWN_OF_A_BURST ? t("shell.moreCards", { count: count - SHOWN_OF_A_BURST }) : null;

    // Toasts have a live region of their own. A card that appears on this very page needs no toast.
    if (pathname === href)
      setSpoken({
        id: card.id,
        text: warning
          ? `${title}: ${card.label}`
          : t("shell.newCard", { label: card.label, status: card.status ?? "none" }),
      });
    else if (more) toast(more, { id: "more-cards" });
    else {
      const action = { label: t("ui.open"), onClick: () => router.push(href) };
      toast(title, { id: card.id, description: card.label, action });
    }

    // Android's Chrome has the class, but only a service worker may use it.
    if (document.hasFocus() || globalThis.Notification?.permission !== "granted" || /Android/.test(navigator.userAgent))
      return;
    const body = more ? undefined : clip(`${card.label}\n${warning ?? translated(card, "body", locale)}`, 240);
    // The tag makes several open tabs show it once.
    const notification = new Notification(more ?? title, { body, tag: more ? "more-cards" : card.id });
    notification.addEventListener("click", () => {
      window.focus();
      router.push(href);
      notification.close();
    });
  });

  return (
    <div aria-live="polite" className="sr-only">
      {spoken && <p key={spoken.id}>{spoken.text}</p>}
    </div>
  );
}

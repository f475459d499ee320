"use client";

import { Menu } from "lucide-react";
import dynamic from "next/dynamic";
import { useRouter } from "next/navigation";
import { useTranslations } from "next-intl";
import { type ReactNode, useEffect, useMemo, useState } from "react";
import { IconButton } from "@/components/ui/button";
import { PageChrome } from "@/components/ui/page";
import { Sheet } from "@/components/ui/sheet";
import { useStatus } from "@/lib/client/resources";
import { Announcer } from "./announcer";
import { Bell } from "./bell";
import { ConnectionBanner } from "./connection";
import { Downloads } from "./downloads";
import { HeldBanner } from "./held-banner";
import { SessionEnded } from "./session-ended";
import { Sidebar } from "./sidebar";
import { Toasts } from "./toasts";

const Palette = dynamic(() => import("./palette"), { ssr: false });

function TabTitle({ page }: { page: string }): ReactNode {
  const unread = useStatus().data?.unread ?? 0;
  return <title>{`${unread > 0 ? `(${unread}) ` : ""}${page ? `${page} · ` : ""}Belfry`}</title>;
}

export function Shell({ children }: { children: ReactNode }): ReactNode {
  const t = useTranslations("shell");
  const router = useRouter();
  const [title, setTitle] = useState("");
  const [overlay, setOverlay] = useState<"menu" | "palette" | null>(null);
  const close = (): void => setOverlay(null);

  useEffect(() => {
    function onKey(event: KeyboardEvent): void {
      if (!(event.metaKey || event.ctrlKey)) return;
      if (event.code === "KeyK" && !event.shiftKey) setOverlay((open) => (open === "palette" ? null : "palette"));
      else if (event.code === "KeyO" && event.shiftKey) router.push("/");
      else return;
      event.preventDefault();
    }
    document.addEventListener("keydown", onKey);
    return () => document.removeEventListener("keydown", onKey);
  }, [router]);

  const chrome = useMemo(
    () => ({
      setTitle,
      start: (
        <IconButton label={t("menu")} className="md:hidden" onClick={() => setOverlay("menu")}>
          <Menu />
        </IconButton>
      ),
      end: <Bell />,
    }),
    [t],
  );

  return (
    <div className="fixed inset-0 flex bg-sunken">
      <TabTitle page={title} />
      <a href="#main" className="floating fixed -top-20 left-2 px-3 py-2 font-medium focus:top-2 focus:outline-solid">
        {t("skip")}
      </a>
      <div className="w-60 shrink-0 max-md:hidden">
        <Sidebar onSearch={() => setOverlay("palette")} />
      </div>
      <main
        id="main"
        tabIndex={-1}
        className="relative flex min-w-0 flex-1 flex-col overflow-clip bg-canvas outline-none md:my-1.5 md:mr-1.5 md:rounded-lg md:border md:shadow-raised"
      >
        <ConnectionBanner />
        <HeldBanner />
        <PageChrome value={chrome}>{children}</PageChrome>
      </main>
      <Sheet open={overlay === "menu"} onOpenChange={close} side="left" title={t("menu")} className="bg-sunken">
        <Sidebar onSearch={() => setOverlay("palette")} onNavigate={close} />
      </Sheet>
      <Palette open={overlay === "palette"} onClose={close} />
      <Announcer />
      <Toasts />
      <Downloads />
      <SessionEnded />
    </div>
  );
}

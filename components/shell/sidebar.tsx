import { Search } from "lucide-react";
import { useTranslations } from "next-intl";
import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { IconButton } from "@/components/ui/button";
import { Logo } from "@/components/ui/logo";
import { useLive } from "@/lib/client/live";
import { taskMoved } from "@/lib/client/resources";
import type { TaskCounts } from "@/lib/domain/wire/overview";
import { ConnectionDot } from "./connection";
import { ConversationList, NAV_LINK } from "./conversation-list";
import { DESTINATIONS } from "./destinations";
import { PreferenceMenus } from "./preferences";

function LiveTaskCount(): ReactNode {
  const counts = useLive<TaskCounts>("/tasks/counts", { task: taskMoved }).data;
  const live = counts ? counts.running + counts.waiting : 0;
  if (live === 0) return null;
  return (
    <span aria-hidden className="ml-auto text-xs text-info tabular-nums">
      {live}
    </span>
  );
}

export function Sidebar({ onSearch, onNavigate }: { onSearch(): void; onNavigate?(): void }): ReactNode {
  const t = useTranslations("shell");
  const pathname = usePathname();
  return (
    <nav aria-label={t("navigation")} className="flex h-full min-h-0 flex-col md:pt-1.5">
      <div className="flex h-12 shrink-0 items-center gap-2 pr-2 pl-3.5">
        <Logo className="size-5.5" />
        <span className="flex-1 text-base font-semibold tracking-tight">Belfry</span>
        <IconButton label={t("palette.open")} onClick={onSearch}>
          <Search />
        </IconButton>
      </div>
      <ul className="space-y-px px-2">
        {DESTINATIONS.map(({ name, href, icon: Icon }) => (
          <li key={name}>
            <Link
              href={href}
              onClick={onNavigate}
              aria-current={pathname === href || pathname.startsWith(`${href}/`) ? "page" : undefined}
              className={`${NAV_LINK} font-medium`}
            >
              <Icon className="size-4 shrink-0" />
              {t(`nav.${name}`)}
              {name === "tasks" && <LiveTaskCount />}
            </Link>
          </li>
        ))}
      </ul>
      <ConversationList onNavigate={onNavigate} />
      <div className="flex shrink-0 items-center p-2">
        <ConnectionDot />
        <PreferenceMenus />
      </div>
    </nav>
  );
}

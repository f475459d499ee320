import { LoaderCircle, Unplug } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import { useDebounced } from "@/lib/client/debounced";
import { useStatus } from "@/lib/client/resources";
import { useConnection } from "@/lib/client/socket";

type Health = "connecting" | "live" | "reconnecting" | "offline";

const BLIP_MS = 700;

export function useHealth(): Health {
  const connection = useConnection();
  const status = useStatus();
  if (connection === "live") return "live";
  if (status.data?.workers === 0 && !status.error) return "offline";
  return connection === "lost" ? "reconnecting" : "connecting";
}

const code = (text: ReactNode): ReactNode => <code className="font-mono text-xs">{text}</code>;

export function ConnectionBanner(): ReactNode {
  const t = useTranslations("shell.health");
  const health = useDebounced(useHealth(), BLIP_MS);
  return (
    <output className="block shrink-0">
      {(health === "offline" || health === "reconnecting") && (
        <span className="flex gap-2 border-b bg-warn-soft px-4 py-1.5 md:px-6 [&_svg]:mt-0.75 [&_svg]:size-3.5 [&_svg]:shrink-0 [&_svg]:text-warn">
          {health === "offline" ? <Unplug /> : <LoaderCircle className="animate-spin" />}
          <span>
            <strong className="mr-2 font-semibold">{t(health)}</strong>
            <span className="text-muted">{t.rich(`${health}Hint`, { code })}</span>
          </span>
        </span>
      )}
    </output>
  );
}

export function ConnectionDot(): ReactNode {
  const t = useTranslations("shell.health");
  const health = useHealth();
  return (
    <span className="flex min-w-0 flex-1 items-center gap-2 pl-2.5 text-xs text-muted">
      <span className={cn("size-2 rounded-full", health === "live" ? "bg-ok" : "border border-control")} />
      {t(health === "live" || health === "connecting" ? health : "down")}
    </span>
  );
}

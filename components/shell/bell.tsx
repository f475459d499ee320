import { Bell as BellIcon, BellRing } from "lucide-react";
import dynamic from "next/dynamic";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { IconButton } from "@/components/ui/button";
import { Sheet } from "@/components/ui/sheet";
import { useStatus } from "@/lib/client/resources";

// It brings the Markdown parser, which a list page has no other need for.
const BellPanel = dynamic(() => import("./bell-panel"), { ssr: false });

export function Bell(): ReactNode {
  const t = useTranslations("shell.bell");
  const status = useStatus().data;
  const [open, setOpen] = useState(false);
  const unread = status?.unread ?? 0;
  const approvals = status ? status.open_approvals + status.open_questions : 0;
  // A question that was read but not answered still needs the user.
  const count = Math.max(unread, approvals);

  function show(): void {
    toast.dismiss();
    setOpen(true);
  }

  return (
    <>
      <IconButton label={t("button", { unread, approvals })} className="relative" onClick={show}>
        {approvals > 0 ? <BellRing className="text-warn" /> : <BellIcon />}
        {count > 0 && (
          <span className="absolute -top-px -right-px min-w-3.5 rounded-full bg-brass px-1 text-[0.625rem] leading-3.5 font-semibold text-on-fill tabular-nums ring-1 ring-canvas">
            {count > 99 ? "99+" : count}
          </span>
        )}
      </IconButton>
      <Sheet open={open} onOpenChange={setOpen} side="right" title={t("title")} className="w-120">
        <BellPanel unread={unread} onClose={() => setOpen(false)} />
      </Sheet>
    </>
  );
}

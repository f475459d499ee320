import { CircleAlert, CircleCheck } from "lucide-react";
import { useTranslations } from "next-intl";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { Toaster } from "sonner";

const CLASS_NAMES = {
  toast:
    "pointer-events-auto flex w-full items-center gap-2.5 rounded-lg border border-line-strong bg-surface px-3.5 py-2.5 font-sans text-sm text-ink shadow-floating",
  content: "min-w-0 flex-1",
  title: "font-medium wrap-anywhere",
  description: "line-clamp-2 text-muted! wrap-anywhere",
  actionButton: "h-7 shrink-0 rounded-md border border-line-strong px-2 text-xs font-medium hover:bg-hover",
};

const ICONS = {
  success: <CircleCheck className="size-4 text-ok" />,
  error: <CircleAlert className="size-4 text-danger" />,
};

/** Clear of what gets clicked: a chat has its composer at the bottom, and a list has its buttons on the right. */
export function Toasts(): ReactNode {
  const t = useTranslations("shell");
  const inChat = /^\/(c\/|$)/.test(usePathname());
  return (
    <Toaster
      expand
      position={inChat ? "top-right" : "bottom-center"}
      offset={{ top: 64, right: 16, bottom: 20 }}
      mobileOffset={{ top: 56, left: 12, right: 12, bottom: 12 }}
      gap={8}
      duration={6000}
      icons={ICONS}
      containerAriaLabel={t("toasts")}
      toastOptions={{ unstyled: true, classNames: CLASS_NAMES }}
    />
  );
}

"use client";

import { Check, Copy } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { IconButton } from "./button";

export function CopyButton({
  text,
  label,
  className,
}: {
  text: string;
  label?: string;
  className?: string;
}): ReactNode {
  const t = useTranslations("ui");
  const [copied, setCopied] = useState(false);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
      setTimeout(() => setCopied(false), 1500);
    } catch {
      // Over plain HTTP on another host, there is no clipboard to write to.
      toast.error(t("copyFailed"));
    }
  }

  return (
    <IconButton size="sm" label={copied ? t("copied") : (label ?? t("copy"))} onClick={copy} className={className}>
      {copied ? <Check className="text-ok" /> : <Copy />}
    </IconButton>
  );
}

import { useTranslations } from "next-intl";
import { useEffect } from "react";
import { toast } from "sonner";
import { hasSessionEnded } from "@/lib/client/session";
import type { ErrorBody } from "@/lib/domain/wire/action";

/** Long enough for the browser to start saving. */
const KEEP_BLOB_MS = 60_000;

function fileName(disposition: string): string {
  const encoded = /filename\*=UTF-8''([^;]+)/.exec(disposition)?.[1];
  return encoded ? decodeURIComponent(encoded) : (/filename="([^"]+)"/.exec(disposition)?.[1] ?? "");
}

async function download(url: string): Promise<void> {
  const response = await fetch(url);
  if (!response.ok) {
    const { error } = (await response.json()) as { error: ErrorBody };
    if (!hasSessionEnded()) toast.error(error.message);
    return;
  }
  const link = document.createElement("a");
  // A blob shares our origin, so it must never get a type that a browser would render.
  link.href = URL.createObjectURL(new Blob([await response.blob()], { type: "application/octet-stream" }));
  link.download = fileName(response.headers.get("content-disposition") ?? "");
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_BLOB_MS);
}

/** A link's own request can't carry the session key, so every `<a download>` into the API is fetched instead. */
export function Downloads(): null {
  const t = useTranslations("ui");
  useEffect(() => {
    function onClick(event: MouseEvent): void {
      const link = event.target instanceof Element && event.target.closest('a[download][href^="/api/"]');
      if (!(link instanceof HTMLAnchorElement) || event.button > 1) return;
      event.preventDefault();
      download(link.href).catch(() => toast.error(t("unreachable")));
    }
    const listening = new AbortController();
    for (const type of ["click", "auxclick"] as const) {
      document.addEventListener(type, onClick, { signal: listening.signal });
    }
    return () => listening.abort();
  }, [t]);
  return null;
}

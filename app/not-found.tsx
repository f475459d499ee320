import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { NotFound } from "@/components/shell/not-found";

export default async function NotFoundPage(): Promise<ReactNode> {
  const t = await getTranslations("ui");
  return (
    <main className="grid min-h-dvh place-items-center">
      <title>{`${t("notFound")} · Belfry`}</title>
      <NotFound />
    </main>
  );
}

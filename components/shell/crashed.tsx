import { Bug } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Empty } from "@/components/ui/states";

export function Crashed({ error }: { error: Error }): ReactNode {
  const t = useTranslations("shell.crashed");
  return (
    <Empty
      icon={Bug}
      title={t("title")}
      description={
        <>
          {t("hint")}
          <code className="mt-2 block font-mono text-xs text-faint">{error.message}</code>
        </>
      }
      action={<Button onClick={() => location.reload()}>{t("reload")}</Button>}
    />
  );
}

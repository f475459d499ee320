import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Callout } from "./callout";

/** Goes below a message that could be read only in part. */
export function DamagedMark(): ReactNode {
  const t = useTranslations("ui");
  return (
    <Callout tone="warn" className="my-2">
      {t("damagedMessage")}
    </Callout>
  );
}

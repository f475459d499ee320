import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { setAdoptionAction } from "@/app/actions/tasks";
import { Section } from "@/components/ui/page";
import { Segmented } from "@/components/ui/segmented";
import { useAction } from "@/lib/client/action";
import type { Adoption } from "@/lib/domain/wire/task";

const CHOICES: Adoption[] = ["used", "redone", "unread"];

export function AdoptionChoice({
  id,
  adoption,
  byUser,
}: {
  id: string;
  adoption: Adoption;
  byUser: boolean;
}): ReactNode {
  const t = useTranslations("tasks.adoption");
  const correct = useAction(setAdoptionAction, { optimistic: (input) => ({ ...input }) });
  return (
    <Section title={t("title")}>
      <Segmented
        label={t("title")}
        className="w-full max-w-xs"
        value={adoption}
        options={CHOICES.map((value) => ({ value, label: t(value) }))}
        onChange={(value) => correct.run({ id, adoption: value })}
      />
      <p className="mt-2 text-xs text-faint">{t(byUser ? "byUser" : `inferred.${adoption}`)}</p>
    </Section>
  );
}

"use client";

import { useTranslations } from "next-intl";
import { type ReactNode } from "react";
import { toast } from "sonner";
import { updateScheduleAction } from "@/app/actions/schedules";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { Textarea } from "@/components/ui/input";
import { Section } from "@/components/ui/page";
import { useAction } from "@/lib/client/action";
import { keep, useKept } from "@/lib/client/kept";
import { LIMITS } from "@/lib/domain/limits";
import type { Schedule } from "@/lib/domain/wire/schedule";

interface Edit {
  text: string;
  from: string;
}

export function Notes({ schedule: { id, notes, done } }: { schedule: Schedule }): ReactNode {
  const t = useTranslations("schedules.notes");
  const ui = useTranslations("ui");
  // Absent until edited, so that what a run remembers shows up at once but never overwrites typing.
  const edit = useKept<Edit>(`notes:${id}`);
  const setEdit = (next: Edit | undefined): void => keep(`notes:${id}`, next);
  const save = useAction((input: { id: string; notes: string }) => updateScheduleAction(input), {
    optimistic: (input) => input,
    onSuccess() {
      setEdit(undefined);
      toast.success(t("saved"));
    },
  });
  // A one-shot may fire while its notes are being written.
  if (done && !edit) return null;
  const text = edit?.text ?? notes;
  const bytes = new TextEncoder().encode(text).length;
  const tooLong = bytes > LIMITS.notesBytes;
  return (
    <Section title={t("title")} description={t("hint")}>
      <Textarea
        aria-label={t("title")}
        aria-invalid={tooLong}
        placeholder={t("empty")}
        value={text}
        onChange={({ target }) => setEdit({ text: target.value, from: edit?.from ?? notes })}
      />
      {edit && (
        <div className="mt-2 flex flex-wrap items-center justify-end gap-2">
          <p className={cn("grow text-xs tabular-nums", tooLong ? "text-danger" : "text-faint")}>
            {t("size", { bytes, most: LIMITS.notesBytes })}
            {edit.from !== notes && !save.pending && <span className="text-warn"> · {t("changed")}</span>}
          </p>
          <Button size="sm" variant="ghost" onClick={() => setEdit(undefined)}>
            {ui("cancel")}
          </Button>
          <Button
            size="sm"
            variant="primary"
            disabled={tooLong || done}
            pending={save.pending}
            onClick={() => save.run({ id, notes: text })}
          >
            {t("save")}
          </Button>
        </div>
      )}
    </Section>
  );
}

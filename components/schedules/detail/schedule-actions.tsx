"use client";

import { Pencil, Trash2 } from "lucide-react";
import { useTranslations } from "next-intl";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { deleteScheduleAction } from "@/app/actions/schedules";
import { Button, IconButton } from "@/components/ui/button";
import { Confirm } from "@/components/ui/dialog";
import { useAction } from "@/lib/client/action";
import type { ScheduleDetail } from "@/lib/domain/wire/schedule";
import { RunNow } from "../controls";
import { ScheduleDialog } from "../form/schedule-dialog";

export function ScheduleActions({ schedule }: { schedule: ScheduleDetail }): ReactNode {
  const t = useTranslations("schedules");
  const ui = useTranslations("ui");
  const router = useRouter();
  const [open, setOpen] = useState<"edit" | "delete" | null>(null);
  const { id, name } = schedule;
  const remove = useAction(deleteScheduleAction, {
    onSuccess() {
      toast.success(t("deleted", { name }));
      router.replace("/schedules");
    },
  });
  return (
    <>
      <IconButton label={ui("delete")} pending={remove.pending} onClick={() => setOpen("delete")}>
        <Trash2 />
      </IconButton>
      <Button onClick={() => setOpen("edit")}>
        <Pencil />
        <span className="max-sm:sr-only">{ui("edit")}</span>
      </Button>
      <RunNow schedule={schedule} />
      {open === "edit" && <ScheduleDialog schedule={schedule} onClose={() => setOpen(null)} />}
      <Confirm
        open={open === "delete"}
        onOpenChange={() => setOpen(null)}
        title={t("detail.deleteTitle", { name })}
        description={t("detail.deleteHint")}
        confirmLabel={ui("delete")}
        onConfirm={() => remove.run({ id })}
      />
    </>
  );
}

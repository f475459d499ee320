"use client";

import { useTranslations } from "next-intl";
import dynamic from "next/dynamic";
import type { ReactNode } from "react";
import { Dialog } from "@/components/ui/dialog";
import { Loading } from "@/components/ui/states";
import type { FormProps } from "./use-schedule-form";

// Never on the server, which knows neither the viewer's time nor their zone.
const ScheduleForm = dynamic(() => import("./schedule-form").then((module) => module.ScheduleForm), {
  ssr: false,
  loading: () => <Loading rows={10} />,
});

export function ScheduleDialog(props: FormProps): ReactNode {
  const t = useTranslations("schedules");
  return (
    <Dialog open onOpenChange={props.onClose} title={t(props.schedule ? "edit" : "new")} className="max-w-4xl">
      <ScheduleForm {...props} />
    </Dialog>
  );
}

import type { ReactNode } from "react";
import { SchedulePage } from "@/components/schedules/detail/schedule-page";

export default async function Schedule({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  return <SchedulePage id={(await params).id} />;
}

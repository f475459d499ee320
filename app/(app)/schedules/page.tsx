import type { ReactNode } from "react";
import { SchedulesPage } from "@/components/schedules/schedules-page";

export default function Schedules(): ReactNode {
  return <SchedulesPage />;
}

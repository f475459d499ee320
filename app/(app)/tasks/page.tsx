import type { ReactNode } from "react";
import { TasksPage } from "@/components/tasks/tasks-page";

export default function Tasks(): ReactNode {
  return <TasksPage />;
}

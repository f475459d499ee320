import type { ReactNode } from "react";
import { TaskPage } from "@/components/tasks/task-page";

export default async function Task({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const { id } = await params;
  return <TaskPage key={id} id={id} />;
}

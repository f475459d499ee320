import type { Task } from "@/lib/domain/wire/task";
import type { Job } from "@/worker/jobs/job";
import { executeAgent } from "./agent";
import { executeReminder } from "./remind";

/** Works on a claimed run, and returns once it has finished or parked it. */
type Executor = (job: Job) => Promise<void>;

export const EXECUTORS: Record<Task["action"], Executor> = {
  agent: executeAgent,
  remind: executeReminder,
};

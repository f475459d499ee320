import { finish, type Job } from "@/worker/jobs/job";

/** A reminder calls no model: its result is its message, with whatever a watch or a trigger added. */
export async function executeReminder(job: Job): Promise<void> {
  const { prompt, context } = job.thread;
  await finish(job, { status: "completed", result: [prompt, context].filter(Boolean).join("\n\n") });
}

import { inEachLocale } from "@/lib/i18n/locales";
import { translated, unpackTranslations } from "@/lib/i18n/translated";
import { finish, type Job } from "@/worker/jobs/job";

/** A reminder calls no model: its result is its message, with whatever a watch or a trigger added. */
export async function executeReminder(job: Job): Promise<void> {
  const { prompt, context, contextTranslations } = job.thread;
  const added = { context, ...unpackTranslations("context", contextTranslations) };
  const text = inEachLocale((locale) => [prompt, translated(added, "context", locale)].filter(Boolean).join("\n\n"));
  await finish(job, { status: "completed", result: text.en, translations: contextTranslations ? text : undefined });
}

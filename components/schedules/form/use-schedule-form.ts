import { useLocale, useTranslations } from "next-intl";
import { useState } from "react";
import { toast } from "sonner";
import { createScheduleAction, updateScheduleAction } from "@/app/actions/schedules";
import { createTaskAction } from "@/app/actions/tasks";
import { useAction } from "@/lib/client/action";
import { browserZone, useClock } from "@/lib/client/clock";
import { isRefusal } from "@/lib/domain/errors";
import { soundRule } from "@/lib/domain/rule/damage";
import { describeRule } from "@/lib/domain/rule/describe";
import { fromFields, type Rule } from "@/lib/domain/rule/rule";
import type { ErrorBody } from "@/lib/domain/wire/action";
import type { ScheduleDetail } from "@/lib/domain/wire/schedule";
import type { Task } from "@/lib/domain/wire/task";
import { type Starter, STARTERS } from "../starters";
import {
  blankDraft,
  checkRule,
  createArguments,
  type Draft,
  draftOf,
  type DraftProps,
  ruleArguments,
  sameRule,
  updateArguments,
} from "./draft";

export interface FormProps {
  /** The one to edit. */
  schedule?: ScheduleDetail;
  starter?: Starter;
  onClose(): void;
}

interface ScheduleFormState extends DraftProps {
  now: Date;
  rule: Rule | null;
  ruleUntouched: boolean;
  /** Why the last save or test was refused. */
  refusal: Omit<ErrorBody, "code"> | null;
  starter: Starter | undefined;
  start(starter: Starter): void;
  save(): Promise<void>;
  saving: boolean;
  test(): Promise<void>;
  testing: boolean;
  tested: Task | null;
}

export function useScheduleForm({ schedule, starter: firstStarter, onClose }: FormProps): ScheduleFormState {
  const t = useTranslations("schedules");
  const locale = useLocale();
  const now = new Date(useClock((time) => time) ?? 0);

  function fromStarter(name: Starter, blank: Draft): Draft {
    return {
      ...blank,
      ...STARTERS[name].draft,
      name: t(`starter.${name}.name`),
      message: t(`starter.${name}.message`),
    };
  }

  const [original] = useState(() => (schedule ? draftOf(schedule, Date.now()) : blankDraft(browserZone(), Date.now())));
  const [starter, setStarter] = useState(firstStarter);
  const [draft, setDraft] = useState(() => (firstStarter ? fromStarter(firstStarter, original) : original));
  const [refusal, setRefusal] = useState<ScheduleFormState["refusal"]>(null);
  const [tested, setTested] = useState<Task | null>(null);
  const create = useAction(createScheduleAction, { inline: true });
  const update = useAction(updateScheduleAction, { inline: true });
  const testRun = useAction(createTaskAction, { inline: true, onSuccess: setTested });

  // A stored rule stands as it is, even a one-shot whose time passed while it was paused.
  const ruleUntouched = schedule !== undefined && soundRule(schedule) !== null && sameRule(draft, original);
  const checked = schedule && ruleUntouched ? fromFields(schedule) : checkRule(draft, now);
  const errors: DraftProps["errors"] = refusal?.field ? { [refusal.field]: refusal.message } : {};
  if (isRefusal(checked)) {
    const [field = ""] = Object.keys(ruleArguments(draft));
    // Without a field, the refusal is that no mode was given: here, that the chosen one is blank.
    errors[field] = checked.field ? checked.words[locale] : t(`form.blank.${draft.mode}`);
  }

  function isMissing(...fields: ("message" | "watch_url" | "watch_command")[]): boolean {
    const field = fields.find((name) => draft[name].trim() === "");
    setRefusal(field ? { field, message: t(`form.blank.${field}`) } : null);
    return field !== undefined;
  }

  async function save(): Promise<void> {
    if (isMissing("message", ...(draft.watch === "none" ? [] : [`watch_${draft.watch}` as const]))) return;
    if (isRefusal(checked)) return setRefusal({ field: checked.field ?? "tz", message: "" });
    const answer = await (schedule
      ? update.run({ id: schedule.id, ...updateArguments(draft, original) })
      : create.run(createArguments(draft)));
    if (!answer.ok) return setRefusal(answer.error);
    const description = describeRule(fromFields(answer.data), locale);
    toast.success(t(schedule ? "saved" : "created", { name: answer.data.name }), { description });
    onClose();
  }

  async function test(): Promise<void> {
    if (isMissing("message")) return;
    const { name, message, action, subagent_type, model, max_steps, token_budget } = createArguments(draft);
    const conversation_id = schedule?.conversation_id ?? draft.conversation_id;
    const task = { label: name, task_description: message, conversation_id };
    const answer = await testRun.run({ ...task, action, subagent_type, model, max_steps, token_budget });
    if (!answer.ok) setRefusal(answer.error);
  }

  return {
    ...{ draft, errors, now, ruleUntouched, refusal, starter, save, test, tested },
    rule: isRefusal(checked) ? null : checked,
    saving: create.pending || update.pending,
    testing: testRun.pending,
    change(changes) {
      setDraft((current) => ({ ...current, ...changes }));
      setRefusal(null);
    },
    start(name) {
      setStarter(name);
      setDraft(fromStarter(name, blankDraft(draft.tz, Date.now())));
      setRefusal(null);
    },
  };
}

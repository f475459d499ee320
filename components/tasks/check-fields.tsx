import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Fact } from "@/components/ui/facts";
import { Field } from "@/components/ui/field";
import { Textarea } from "@/components/ui/input";
import type { Task } from "@/lib/domain/wire/task";
import type { CheckDraft } from "./check-draft";

interface CheckFieldsProps {
  draft: CheckDraft;
  change(changes: Partial<CheckDraft>): void;
  errorOf(name: keyof CheckDraft): string | undefined;
}

const EXAMPLES: CheckDraft = { check_command: "npm test", check_frozen: "tests/**" };

export function CheckFields({ draft, change, errorOf }: CheckFieldsProps): ReactNode {
  const t = useTranslations("checks");
  return (["check_command", "check_frozen"] as const).map((name) => (
    <Field key={name} label={t(`${name}.label`)} hint={t(`${name}.hint`)} error={errorOf(name)}>
      <Textarea
        rows={2}
        spellCheck={false}
        autoCapitalize="off"
        className="min-h-14 font-mono"
        placeholder={EXAMPLES[name]}
        value={draft[name]}
        onChange={({ target }) => change({ [name]: target.value })}
      />
    </Field>
  ));
}

/** For the list of facts of a task or a schedule. */
export function CheckFacts({ of }: { of: Pick<Task, keyof CheckDraft> }): ReactNode {
  const t = useTranslations("checks");
  const texts = { check_command: of.check_command, check_frozen: of.check_frozen.join("\n") };
  return (["check_command", "check_frozen"] as const).map((name) => (
    <Fact key={name} name={t(`${name}.label`)}>
      {texts[name] && <code className="font-mono text-xs wrap-anywhere whitespace-pre-wrap">{texts[name]}</code>}
    </Fact>
  ));
}

"use client";

import { useTranslations } from "next-intl";
import { type ReactNode, useActionState } from "react";
import { Button } from "@/components/ui/button";
import { CodeBlock } from "@/components/ui/code-block";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { saveSessionKey } from "@/lib/client/session";
import type { ErrorBody } from "@/lib/domain/wire/action";

type Answer = { key: string } | { error: Pick<ErrorBody, "message"> };

export function SignInForm({ problem, onSignedIn }: { problem?: string; onSignedIn?(): void }): ReactNode {
  const t = useTranslations("shell.signIn");
  const ui = useTranslations("ui");

  async function signIn(_previous: string | undefined, form: FormData): Promise<string | undefined> {
    const answer = await fetch("/sign-in", { method: "POST", body: JSON.stringify({ token: form.get("token") }) })
      .then((response) => response.json() as Promise<Answer>)
      .catch((): Answer => ({ error: { message: ui("unreachable") } }));
    if ("error" in answer) return answer.error.message;
    saveSessionKey(answer.key);
    onSignedIn?.();
    return undefined;
  }

  const [error, submit, pending] = useActionState(signIn, problem);
  return (
    <div className="panel mt-6 grid gap-3 rounded-xl p-5">
      <p className="text-muted">{t("where")}</p>
      <CodeBlock title={t("installed")} code="belfry link" />
      <CodeBlock title={t("clone")} code="npm start -- link" />
      <form className="mt-1 grid gap-3" action={submit}>
        <Field label={t("paste")} error={error}>
          <Input name="token" type="password" autoComplete="current-password" required />
        </Field>
        <Button type="submit" variant="primary" pending={pending}>
          {t("title")}
        </Button>
      </form>
    </div>
  );
}

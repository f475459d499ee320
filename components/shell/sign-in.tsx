"use client";

import { useTranslations } from "next-intl";
import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { signInAction } from "@/app/actions/session";
import { Button } from "@/components/ui/button";
import { CodeBlock } from "@/components/ui/code-block";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Logo } from "@/components/ui/logo";
import { useAction } from "@/lib/client/action";
import { destinationOf } from "@/lib/client/destination";
import { PreferenceMenus } from "./preferences";

export function SignIn(): ReactNode {
  const t = useTranslations("shell.signIn");
  const params = useSearchParams();
  const signIn = useAction(signInAction, {
    inline: true,
    onSuccess: () => location.replace(destinationOf(params.get("next"), location.origin)),
  });
  const error = signIn.error?.message ?? (params.has("error") && t("wrong"));

  return (
    <main className="grid min-h-dvh place-items-center bg-sunken p-4">
      <title>{`${t("title")} · Belfry`}</title>
      <div className="w-full max-w-sm min-w-0">
        <Logo className="mx-auto size-12" />
        <h1 className="mt-4 text-center text-xl font-semibold tracking-tight">{t("heading")}</h1>
        <div className="panel mt-6 grid gap-3 rounded-xl p-5">
          <p className="text-muted">{t("where")}</p>
          <CodeBlock title={t("installed")} code="belfry link" />
          <CodeBlock title={t("clone")} code="npm start -- link" />
          <form className="mt-1 grid gap-3" action={(form) => void signIn.run({ token: String(form.get("token")) })}>
            <Field label={t("paste")} error={error}>
              <Input name="token" type="password" autoComplete="current-password" required />
            </Field>
            <Button type="submit" variant="primary" pending={signIn.pending}>
              {t("title")}
            </Button>
          </form>
        </div>
        <div className="mt-3 flex justify-center">
          <PreferenceMenus />
        </div>
      </div>
    </main>
  );
}

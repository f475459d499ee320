"use client";

import { useSearchParams } from "next/navigation";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Logo } from "@/components/ui/logo";
import { destinationOf } from "@/lib/client/destination";
import { PreferenceMenus } from "./preferences";
import { SignInForm } from "./sign-in-form";

const PROBLEMS = ["wrong", "scope", "ended"] as const;

export function SignIn(): ReactNode {
  const t = useTranslations("shell.signIn");
  const params = useSearchParams();
  const problem = PROBLEMS.find((name) => name === params.get("error"));

  return (
    <main className="grid min-h-dvh place-items-center bg-sunken p-4">
      <title>{`${t("title")} · Belfry`}</title>
      <div className="w-full max-w-sm min-w-0">
        <Logo className="mx-auto size-12" />
        <h1 className="mt-4 text-center text-xl font-semibold tracking-tight">{t("heading")}</h1>
        <SignInForm
          problem={problem && t(problem)}
          onSignedIn={() => location.replace(destinationOf(params.get("next"), location.origin))}
        />
        <div className="mt-3 flex justify-center">
          <PreferenceMenus />
        </div>
      </div>
    </main>
  );
}

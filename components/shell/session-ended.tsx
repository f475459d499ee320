import { useTranslations } from "next-intl";
import { Dialog } from "radix-ui";
import { type ReactNode, useEffect } from "react";
import { Logo } from "@/components/ui/logo";
import { reread } from "@/lib/client/query-client";
import { onSessionResumed, useSessionEnded } from "@/lib/client/session";
import { SignInForm } from "./sign-in-form";

/** Covers the page and leaves it mounted, so that every form holds its text when the user is back. */
export function SessionEnded(): ReactNode {
  const t = useTranslations("shell.signIn");
  useEffect(() => onSessionResumed(() => void reread()), []);
  return (
    <Dialog.Root open={useSessionEnded()}>
      <Dialog.Portal>
        <Dialog.Overlay className="fixed inset-0 z-60 overflow-y-auto bg-sunken">
          <Dialog.Content
            className="grid min-h-full place-items-center p-4 outline-none"
            onOpenAutoFocus={(event) => {
              // Not the input: the rest of a sentence that was being typed would land in it.
              event.preventDefault();
              (event.currentTarget as HTMLElement).focus();
            }}
          >
            <div className="w-full max-w-sm min-w-0">
              <Logo className="mx-auto size-12" />
              <Dialog.Title className="mt-4 text-center text-xl font-semibold tracking-tight">
                {t("ended")}
              </Dialog.Title>
              <Dialog.Description className="mt-1 text-center text-muted">{t("endedHint")}</Dialog.Description>
              <SignInForm />
            </div>
          </Dialog.Content>
        </Dialog.Overlay>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

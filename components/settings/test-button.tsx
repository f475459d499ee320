"use client";

import { LoaderCircle } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ComponentProps, ReactNode } from "react";
import { Button } from "@/components/ui/button";

interface TestButtonProps extends ComponentProps<typeof Button> {
  test: { pending: boolean; cancel(): void };
}

/** Starts a test, and ends it while it runs. */
export function TestButton({ test, onClick, children, ...rest }: TestButtonProps): ReactNode {
  const t = useTranslations("forms");
  return (
    // The second click of a double click isn't meant to cancel.
    <Button {...rest} onClick={test.pending ? ({ detail }) => detail < 2 && test.cancel() : onClick}>
      {test.pending && <LoaderCircle className="animate-spin" />}
      {test.pending ? t("stopTest") : children}
    </Button>
  );
}

"use client";

import { Check } from "lucide-react";
import { useTranslations } from "next-intl";
import { RadioGroup } from "radix-ui";
import type { ReactNode } from "react";

interface ModelListProps {
  models: string[];
  /** What the model field holds. Unless it is a whole name, it narrows the list. */
  typed: string;
  onPick(model: string): void;
}

export function ModelList({ models, typed, onPick }: ModelListProps): ReactNode {
  const t = useTranslations("settings.connect");
  const words = models.includes(typed) ? [] : typed.toLowerCase().split(/\s+/);
  const matching = models.filter((model) => words.every((word) => model.toLowerCase().includes(word)));
  if (matching.length === 0) return null;
  return (
    <RadioGroup.Root
      aria-label={t("offered")}
      value={typed}
      onValueChange={onPick}
      className="relative mt-1.5 max-h-40 overflow-y-auto rounded-md border bg-surface p-1"
    >
      {matching.map((model) => (
        <RadioGroup.Item
          key={model}
          value={model}
          className="flex h-7 w-full items-center justify-between gap-2 rounded-sm px-1.5 text-left font-mono text-xs -outline-offset-2 hover:bg-hover aria-checked:bg-brass-soft"
        >
          <span className="truncate">{model}</span>
          <RadioGroup.Indicator>
            <Check className="size-3.5 text-brass" />
          </RadioGroup.Indicator>
        </RadioGroup.Item>
      ))}
    </RadioGroup.Root>
  );
}

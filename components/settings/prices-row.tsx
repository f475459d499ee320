"use client";

import { X } from "lucide-react";
import { useSearchParams } from "next/navigation";
import { useTranslations } from "next-intl";
import { type FormEvent, type ReactNode, useState } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { useFormat } from "@/lib/client/format";
import { parseAmount } from "@/lib/domain/amount";
import type { SettingsView } from "@/lib/domain/wire/settings";
import { SettingRow } from "./setting-row";
import { useSave } from "./use-save";

const KINDS = ["input", "cached", "output"] as const;

export function PricesRow({ settings }: { settings: SettingsView }): ReactNode {
  const t = useTranslations("settings.prices");
  // A card about a missing price links here.
  const asked = useSearchParams().get("price");
  const [adding, setAdding] = useState(asked !== null);
  const below = (
    <>
      {Object.keys(settings.prices).length > 0 && <PriceTable prices={settings.prices} />}
      {adding && <PriceForm settings={settings} model={asked || settings.model} onClose={() => setAdding(false)} />}
    </>
  );
  return (
    <SettingRow label={t("label")} hint={t("hint")} below={below}>
      <Button disabled={adding} onClick={() => setAdding(true)}>
        {t("add")}
      </Button>
    </SettingRow>
  );
}

function PriceTable({ prices }: Pick<SettingsView, "prices">): ReactNode {
  const t = useTranslations("settings.prices");
  const format = useFormat();
  const save = useSave({ inline: false });
  const remove = (id: string): void =>
    void save.run({ prices: Object.fromEntries(Object.entries(prices).filter(([other]) => other !== id)) });
  return (
    <table aria-label={t("label")} className="w-full table-fixed text-xs">
      <thead>
        <tr className="text-right text-faint *:pb-1 *:font-medium">
          <th className="text-left">{t("model")}</th>
          {KINDS.map((kind) => (
            <th key={kind} className="w-14 sm:w-20">
              {t(kind)}
            </th>
          ))}
          <td className="w-9" />
        </tr>
      </thead>
      <tbody>
        {Object.entries(prices).map(([id, price]) => (
          <tr key={id} className="border-t text-right">
            <td className="py-1.5 text-left font-mono wrap-anywhere">{id}</td>
            {KINDS.map((kind) => (
              <td key={kind}>{format.cost(price[kind] ?? price.input)}</td>
            ))}
            <td className="py-0.5">
              <IconButton
                size="sm"
                label={t("remove", { model: id })}
                disabled={save.pending}
                onClick={() => remove(id)}
              >
                <X />
              </IconButton>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function PriceForm({
  settings,
  model,
  onClose,
}: {
  settings: SettingsView;
  model: string | null;
  onClose(): void;
}): ReactNode {
  const t = useTranslations("settings");
  const save = useSave();
  const [unreadable, setUnreadable] = useState<string | undefined>();

  async function submit(event: FormEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const text = (name: string): string => String(form.get(name)).trim();
    const [input, cached, output] = KINDS.map((kind) =>
      parseAmount(text(kind) || (kind === "cached" ? text("input") : "")),
    );
    setUnreadable(KINDS[[input, cached, output].indexOf(null)]);
    if (input == null || cached == null || output == null) return;
    if ((await save.run({ prices: { ...settings.prices, [text("model")]: { input, cached, output } } })).ok) onClose();
  }

  return (
    <form className="grid grid-cols-3 gap-3 sm:grid-cols-6" onSubmit={(event) => void submit(event)}>
      <Field label={t("prices.model")} error={save.error?.message} className="col-span-3">
        <Input
          name="model"
          required
          autoFocus
          spellCheck={false}
          defaultValue={model ?? ""}
          placeholder="provider/model"
        />
      </Field>
      {KINDS.map((kind) => (
        <Field key={kind} label={t(`prices.${kind}`)} error={unreadable === kind && t("prices.invalid")}>
          <Input
            name={kind}
            inputMode="decimal"
            autoComplete="off"
            placeholder={kind === "cached" ? t("optional") : "$"}
          />
        </Field>
      ))}
      <div className="col-span-full flex gap-2">
        <Button type="submit" variant="primary" pending={save.pending}>
          {t("save")}
        </Button>
        <Button variant="ghost" onClick={onClose}>
          {t("cancel")}
        </Button>
      </div>
    </form>
  );
}

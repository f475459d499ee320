"use client";

import { useLocale, useTranslations } from "next-intl";
import Link from "next/link";
import type { ReactNode } from "react";
import { Checkbox } from "@/components/ui/checkbox";
import { Field } from "@/components/ui/field";
import { Select } from "@/components/ui/input";
import { useLiveList } from "@/lib/client/live";
import { NO_CHANNEL } from "@/lib/domain/channel/kinds";
import type { Channel } from "@/lib/domain/wire/channel";
import type { DraftProps } from "./draft";

/** A new tab, so that the form being filled in isn't lost. */
function settingsLink(text: ReactNode): ReactNode {
  return (
    <Link href="/settings#channels" target="_blank" className="link">
      {text}
    </Link>
  );
}

export function ChannelsField({ draft, change, errors }: DraftProps): ReactNode {
  const t = useTranslations("channels.choice");
  const list = new Intl.ListFormat(useLocale());
  const { data } = useLiveList<Channel>("/channels", { settings: true });
  const channels = data?.toReversed() ?? [];
  const chosen = draft.channels.filter((name) => name !== NO_CHANNEL);
  const mode = draft.channels.length === 0 ? "defaults" : chosen.length === 0 ? "none" : "chosen";
  const defaults = channels.filter((channel) => channel.is_default).map(({ name }) => name);
  // One that was deleted meanwhile stays in view, so that it can be unticked.
  const names = [...new Set([...channels.map(({ name }) => name), ...chosen])];

  function hint(): ReactNode {
    if (data?.length === 0) return t.rich("setUp", { link: settingsLink });
    if (!data || mode !== "defaults") return null;
    return defaults.length > 0 ? t("defaultsAre", { names: list.format(defaults) }) : t("noDefaults");
  }

  function choose(next: string[]): void {
    change({ channels: next.length > 0 ? next : [NO_CHANNEL] });
  }

  function changeMode(next: string): void {
    if (next === "defaults") change({ channels: [] });
    else choose(next === "none" ? [] : defaults.length > 0 ? defaults : names.slice(0, 1));
  }

  return (
    <div className="grid content-start gap-2">
      <Field label={t("label")} hint={hint()} error={errors.channels}>
        <Select value={mode} onChange={({ target }) => changeMode(target.value)}>
          <option value="defaults">{t("defaults")}</option>
          {names.length > 0 && <option value="chosen">{t("chosen")}</option>}
          <option value="none">{t("none")}</option>
        </Select>
      </Field>
      {mode === "chosen" && (
        <div className="flex flex-wrap gap-x-4 gap-y-1.5">
          {names.map((name) => (
            <label key={name} className="flex min-w-0 items-center gap-2 wrap-anywhere">
              <Checkbox
                checked={chosen.includes(name)}
                onCheckedChange={(on) => choose(on ? [...chosen, name] : chosen.filter((other) => other !== name))}
              />
              {name}
            </label>
          ))}
        </div>
      )}
    </div>
  );
}

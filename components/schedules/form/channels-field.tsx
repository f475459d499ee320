"use client";

import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import type { DraftProps } from "./draft";

export function ChannelsField({ draft, change, errors }: DraftProps): ReactNode {
  const t = useTranslations("schedules.option");
  const [text, setText] = useState(draft.channels.join(", "));
  return (
    <Field label={t("channels")} hint={t("channelsHint")} error={errors.channels}>
      <Input
        placeholder={t("defaultChannels")}
        value={text}
        onChange={({ target }) => {
          setText(target.value);
          change({ channels: target.value.split(/[,，、]/).flatMap((name) => name.trim() || []) });
        }}
      />
    </Field>
  );
}

"use client";

import { Command } from "cmdk";
import { Check, ChevronDown, Globe } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Popover } from "@/components/ui/popover";
import { browserZone } from "@/lib/client/clock";
import { offsetLabel } from "@/lib/domain/rule/zone";
import { COMMON_ZONES, searchZones } from "@/lib/domain/rule/zone-search";

const SHOWN = 40;

function Zones({ value, onPick }: { value: string; onPick(tz: string): void }): ReactNode {
  const t = useTranslations("schedules.form");
  const [search, setSearch] = useState("");
  const [now] = useState(() => new Date());
  const zones = search.trim()
    ? searchZones(search).slice(0, SHOWN)
    : [...new Set([value, browserZone(), ...COMMON_ZONES])];
  return (
    <Command label={t("zoneSearch")} shouldFilter={false}>
      <Command.Input
        value={search}
        onValueChange={setSearch}
        maxLength={100}
        placeholder={t("zoneSearch")}
        className="h-9 w-full border-b px-3 outline-none placeholder:text-faint pointer-coarse:text-[1rem]"
      />
      {zones.length === 0 && <p className="px-3 pt-3 pb-1 text-muted">{t("zoneNone")}</p>}
      <Command.List label={t("zone")} className="max-h-60 overflow-y-auto p-1">
        {zones.map((zone) => (
          <Command.Item
            key={zone}
            value={zone}
            onSelect={() => onPick(zone)}
            className="flex h-8 cursor-pointer items-center gap-2 rounded-sm px-2 aria-selected:bg-hover"
          >
            <span className="truncate">{zone}</span>
            {zone === value && <Check className="size-3.5 shrink-0 text-brass" />}
            <span className="ml-auto text-xs text-faint tabular-nums">{offsetLabel(zone, now)}</span>
          </Command.Item>
        ))}
      </Command.List>
    </Command>
  );
}

export function ZonePicker({ value, onChange }: { value: string; onChange(tz: string): void }): ReactNode {
  const t = useTranslations("schedules.form");
  const [open, setOpen] = useState(false);
  const trigger = (
    <Button aria-label={t("zoneIs", { tz: value })} className="max-w-full shrink px-2.5 font-normal">
      <Globe className="text-faint" />
      <span className="truncate">{value}</span>
      <ChevronDown className="size-3.5! text-faint" />
    </Button>
  );
  return (
    // Modal, or the dialog around it would keep the wheel from scrolling its list.
    <Popover modal open={open} onOpenChange={setOpen} label={t("zone")} trigger={trigger} align="end" className="p-0">
      <Zones
        value={value}
        onPick={(tz) => {
          onChange(tz);
          setOpen(false);
        }}
      />
    </Popover>
  );
}

import { AlarmClock } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { toast } from "sonner";
import { snoozeCardAction } from "@/app/actions/cards";
import { Button } from "@/components/ui/button";
import { Menu, MenuItem } from "@/components/ui/menu";
import { useAction } from "@/lib/client/action";
import { useFormat } from "@/lib/client/format";

function secondsToTomorrowMorning(): number {
  const morning = new Date();
  morning.setDate(morning.getDate() + 1);
  return Math.ceil((morning.setHours(9, 0, 0, 0) - Date.now()) / 1000);
}

const SNOOZES = [
  { name: "tenMinutes", seconds: () => 600 },
  { name: "hour", seconds: () => 3600 },
  { name: "tomorrow", seconds: secondsToTomorrowMorning },
] as const;

export function SnoozeMenu({ cardId }: { cardId: string }): ReactNode {
  const t = useTranslations("cards.snooze");
  const format = useFormat();
  const snooze = useAction(snoozeCardAction, {
    onSuccess: ({ next_run_at }) => next_run_at && toast.success(t("done", { time: format.dateTime(next_run_at) })),
  });
  return (
    <Menu
      align="start"
      trigger={
        <Button size="sm" variant="ghost" pending={snooze.pending}>
          <AlarmClock />
          {t("button")}
        </Button>
      }
    >
      {SNOOZES.map(({ name, seconds }) => (
        <MenuItem key={name} onSelect={() => snooze.run({ id: cardId, seconds: seconds() })}>
          {t(name)}
        </MenuItem>
      ))}
    </Menu>
  );
}

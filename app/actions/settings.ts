"use server";

import { act } from "@/app/_http/act";
import { resetDamagedSetting } from "@/lib/commands/reset-setting";
import { updateSettings } from "@/lib/commands/settings";
import type { SettingsChange } from "@/lib/domain/settings-change";
import type { ActionResult } from "@/lib/domain/wire/action";
import type { SettingsView } from "@/lib/domain/wire/settings";

export async function updateSettingsAction(change: SettingsChange): Promise<ActionResult<SettingsView>> {
  return act("admin", updateSettings, change);
}

export async function resetDamagedSettingAction(input: { name: string }): Promise<ActionResult<SettingsView>> {
  return act("admin", resetDamagedSetting, input);
}

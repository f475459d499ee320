"use server";

import { act, authorized } from "@/app/_http/act";
import { db } from "@/app/_http/db";
import { askWorker } from "@/lib/commands/ask-worker";
import { resetDamagedSetting } from "@/lib/commands/reset-setting";
import { updateSettings } from "@/lib/commands/settings";
import type { ConnectionDraft } from "@/lib/domain/connection";
import type { SettingsChange } from "@/lib/domain/settings-change";
import type { ActionResult } from "@/lib/domain/wire/action";
import type { SettingsView } from "@/lib/domain/wire/settings";
import type { WorkerAnswers } from "@/lib/domain/worker-calls";

export async function updateSettingsAction(change: SettingsChange): Promise<ActionResult<SettingsView>> {
  return act("admin", updateSettings, change);
}

export async function resetDamagedSettingAction(input: { name: string }): Promise<ActionResult<SettingsView>> {
  return act("admin", resetDamagedSetting, input);
}

export async function testModelAction(draft: ConnectionDraft): Promise<ActionResult<WorkerAnswers["testModel"]>> {
  return authorized("admin", () => askWorker(db(), "testModel", draft));
}

export async function listModelsAction(draft: ConnectionDraft): Promise<ActionResult<string[]>> {
  return authorized("admin", () => askWorker(db(), "listModels", draft));
}

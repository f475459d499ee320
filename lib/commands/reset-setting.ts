import { z } from "zod";
import { readSettingRows } from "@/lib/db/setting-rows";
import { refusal } from "@/lib/domain/errors";
import { LIMITS } from "@/lib/domain/limits";
import { settingName } from "@/lib/domain/stored-settings";
import { getSettingsView } from "@/lib/queries/settings-view";
import { defineCommand } from "./command";

export const resetDamagedSetting = defineCommand({
  schema: z.object({ name: z.string().max(LIMITS.nameChars) }),
  async handler(tx, { name }) {
    // A value that is being saved at this moment must not be the one that is deleted.
    await tx.$executeRaw`LOCK TABLE "Setting" IN EXCLUSIVE MODE`;
    const key = (await readSettingRows(tx)).damaged.find((damaged) => settingName(damaged) === name);
    if (!key) throw refusal("not_found", "damage.noSuchSetting", { name: JSON.stringify(name) });
    await tx.setting.delete({ where: { key } });
    return getSettingsView(tx);
  },
});

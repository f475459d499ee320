import { type Db, transaction } from "@/lib/db/client";
import { INBOX_ID } from "@/lib/domain/ids";
import { ruleProblem } from "@/lib/domain/rule/damage";
import { readSetting, settingName } from "@/lib/domain/stored-settings";
import { readChannelConfig } from "@/lib/domain/stored-values";
import { noticeBody } from "@/lib/engine/cards/post";
import { postOnce, releaseKeys } from "@/lib/engine/cards/post-once";
import { setAside } from "@/lib/engine/schedules/set-aside";
import type { Words } from "@/lib/i18n/locales";
import { words } from "@/lib/i18n/words";

const MEANWHILE: Record<string, "cap" | "prices" | "workspace"> = {
  dailyTokens: "cap",
  dailyUsd: "cap",
  prices: "prices",
  workspace: "workspace",
};

/** Followed by a setting's key or a channel's id. */
const KEY = "damaged config ";

function settingNotice(key: string): Words {
  const meanwhile = words(`damage.meanwhile.${MEANWHILE[key] ?? "other"}`);
  return words("damage.setting", { name: settingName(key), meanwhile });
}

/** Gives each damaged setting and channel one card, until it has been mended. */
export async function reportDamagedConfig(db: Db): Promise<void> {
  const settings = (await db.setting.findMany()).filter((row) => readSetting(row) === undefined);
  const channels = (await db.channel.findMany()).filter((row) => readChannelConfig(row) === null);
  const notices = [
    ...settings.map(({ key }) => ({ dedupeKey: KEY + key, ...noticeBody(settingNotice(key)) })),
    ...channels.map(({ id, name }) => ({ dedupeKey: KEY + id, label: name, ...noticeBody(words("damage.channel")) })),
  ];
  for (const notice of notices) await transaction(db, (tx) => postOnce(tx, INBOX_ID, notice));

  // A literal, so that the planner can match the partial index.
  const posted = await db.$queryRaw<{ key: string }[]>`
    SELECT "dedupeKey" AS "key" FROM "InboxItem" WHERE "dedupeKey" LIKE 'damaged config %'`;
  const mended = posted.flatMap(({ key }) => (notices.some(({ dedupeKey }) => dedupeKey === key) ? [] : key));
  if (mended.length > 0) await releaseKeys(db, mended);
}

/** Finds a damaged rule before it is due, while there is time to mend it. */
export async function setAsideDamagedRules(db: Db): Promise<void> {
  const active = await db.schedule.findMany({
    where: { state: "active", endedAt: null },
    select: { id: true, conversationId: true, everySeconds: true, cronExpr: true, at: true, tz: true },
  });
  for (const schedule of active) if (ruleProblem(schedule)) await transaction(db, (tx) => setAside(tx, schedule));
}

import { channelFingerprint, recordAttempt } from "@/lib/db/attempts";
import { findChannel, openChannel } from "@/lib/db/channel-rows";
import type { Db } from "@/lib/db/client";
import { changeConfig, type ChannelDraft } from "@/lib/domain/channel/config";
import { invalid, Refusal } from "@/lib/domain/errors";
import { testMessage } from "./message";
import { sendTo } from "./send";

/** Makes one attempt without the queue. Only its outcome is stored. */
export async function sendTest(db: Db, draft: ChannelDraft, signal?: AbortSignal): Promise<{ ms: number }> {
  const saved = draft.id ? openChannel(await findChannel(db, draft.id)) : null;
  const kind = saved?.kind ?? draft.kind;
  if (!kind) throw invalid("kind", "delivery.test.needsKind");
  const language = draft.language ?? saved?.language ?? "en";
  const config = changeConfig(kind, saved?.config ?? {}, draft.config ?? {});
  const started = Date.now();
  const channel = { kind, language, config };
  const failure = await sendTo(channel, testMessage(language), signal);
  const ms = Date.now() - started;
  if (!signal?.aborted) await recordAttempt(db, channelFingerprint(channel), failure?.words ?? null, "test");
  if (failure) throw new Refusal("unavailable", failure.words);
  return { ms };
}

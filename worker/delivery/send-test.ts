import { findChannel, openChannel } from "@/lib/db/channel-rows";
import type { Db } from "@/lib/db/client";
import { changeConfig, type ChannelDraft } from "@/lib/domain/channel/config";
import { invalid, Refusal } from "@/lib/domain/errors";
import { testMessage } from "./message";
import { sendTo } from "./send";

/** Makes one attempt without the queue, and stores nothing. */
export async function sendTest(db: Db, draft: ChannelDraft, signal?: AbortSignal): Promise<{ ms: number }> {
  const saved = draft.id ? openChannel(await findChannel(db, draft.id)) : null;
  const kind = saved?.kind ?? draft.kind;
  if (!kind) throw invalid("kind", "delivery.test.needsKind");
  const language = draft.language ?? saved?.language ?? "en";
  const config = changeConfig(kind, saved?.config ?? {}, draft.config ?? {});
  const started = Date.now();
  const failure = await sendTo({ kind, language, config }, testMessage(language), signal);
  if (failure) throw new Refusal("unavailable", failure.words);
  return { ms: Date.now() - started };
}

import type { Channel } from "@/lib/domain/wire/channel";

export type ChannelState = "unused" | "untried" | "sent" | "tested" | "pending" | "retrying" | "failed" | "testFailed";

/** Only what was tried with the channel's present config counts: an old success says nothing of a new address. */
export function channelState(channel: Pick<Channel, "last_attempt" | "last_delivery" | "waiting">): ChannelState {
  const { last_attempt: attempt, last_delivery: delivery, waiting } = channel;
  if (!attempt) return waiting > 0 ? "pending" : delivery ? "untried" : "unused";
  if (attempt.error === null) return attempt.test ? "tested" : "sent";
  if (attempt.test) return "testFailed";
  return waiting > 0 ? "retrying" : "failed";
}

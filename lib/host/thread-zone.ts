import { isKnownZone } from "@/lib/domain/rule/wall-clock";
import { config } from "./config";

/** An empty zone is sound: it stands for the server's. */
export function isDamagedZone(tz: string): boolean {
  return tz !== "" && !isKnownZone(tz);
}

/** The zone of a conversation or task, or the server's if it has none that can be used. */
export function threadZone(thread: { tz: string } | null): string {
  return thread?.tz && isKnownZone(thread.tz) ? thread.tz : config().tz;
}

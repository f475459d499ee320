import { LANGUAGES } from "@/lib/i18n/languages";
import { listOf } from "@/lib/i18n/list";
import { invalid, isRefusal, type Refusal } from "../errors";
import { memo } from "./memo";
import { asTyped, quoted } from "./typed";
import { MINUTE, offsetAt, toWall } from "./wall-clock";

const PLACES = Object.values(LANGUAGES).flatMap(({ places }) => Object.entries(places));

/** What people tend to mean by names that are ambiguous or that the IANA database lacks. */
const MEANT: [RegExp, string[]][] = [
  [/^CST$/i, ["Asia/Shanghai", "America/Chicago"]],
  [/^IST$/i, ["Asia/Kolkata", "Europe/Dublin", "Asia/Jerusalem"]],
  [/^E[SD]?T$|eastern/i, ["America/New_York"]],
  [/^CD?T$|central (standard|daylight|time)/i, ["America/Chicago"]],
  [/^M[SD]?T$|mountain/i, ["America/Denver"]],
  [/^P[SD]?T$|^pacific\b(?!\/)|san.francisco|seattle/i, ["America/Los_Angeles"]],
  [/^BST$|^UK$/i, ["Europe/London"]],
  [/^(CES?T|MET)$/i, ["Europe/Berlin"]],
  [/^EES?T$/i, ["Europe/Athens"]],
  [/^JST$/i, ["Asia/Tokyo"]],
  [/^KST$/i, ["Asia/Seoul"]],
  [/^HKT$/i, ["Asia/Hong_Kong"]],
  [/^SGT$/i, ["Asia/Singapore"]],
  [/^AE[SD]?T$/i, ["Australia/Sydney"]],
  [/beijing|china|shenzhen/i, ["Asia/Shanghai"]],
  [/india$|india standard|delhi|mumbai|kolkata/i, ["Asia/Kolkata"]],
  ...PLACES.map(([place, zone]): [RegExp, string[]] => [new RegExp(`^${place}`), [zone]]),
];

const UTC = /^(etc\/)?(utc|gmt|uct|ut|z|zulu)$/i;
const OFFSET = /^(?:utc|gmt)? ?([+-]) ?(\d{1,2})(?::?([0-5]\d))?$/i;
/** ICU accepts many, and takes BST for Dhaka and EST for Panama. */
const ABBREVIATION = /^[a-z]{1,3}t$/i;

function offsetName(minutes: number): string {
  if (minutes === 0) return "UTC";
  const clock = new Date(Math.abs(minutes) * MINUTE).toISOString().slice(11, 16);
  return `UTC${minutes < 0 ? "-" : "+"}${clock}`;
}

function unknownZone(text: string): Refusal {
  const city = `/${text.split("/").at(-1)?.replaceAll(" ", "_").toLowerCase()}`;
  const meant =
    MEANT.find(([pattern]) => pattern.test(text))?.[1] ??
    Intl.supportedValuesOf("timeZone").filter((zone) => zone.toLowerCase().endsWith(city));
  const examples = meant.length > 0 ? meant : ["Europe/London", "Asia/Shanghai"];
  const key = ABBREVIATION.test(text) ? "rule.zone.abbreviation" : "rule.zone.unknown";
  return invalid("tz", key, { value: quoted(text), examples: listOf(examples, "disjunction") });
}

const canonicalZone = memo(256, (text: string): string => {
  if (UTC.test(text)) return "UTC";
  const [, sign, hours, minutes = 0] = OFFSET.exec(text) ?? [];
  if (sign) {
    const offset = (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
    if (offset < -12 * 60 || offset > 14 * 60) throw unknownZone(text);
    return offsetName(offset);
  }
  if (ABBREVIATION.test(text) || !/^[a-z]/i.test(text)) throw unknownZone(text);
  const name = text.replace(/ ?\/ ?/g, "/").replaceAll(" ", "_");
  let resolved: string;
  try {
    resolved = new Intl.DateTimeFormat("en-US", { timeZone: name }).resolvedOptions().timeZone;
  } catch {
    throw unknownZone(text);
  }
  if (resolved.toLowerCase() === name.toLowerCase()) return resolved;
  // ICU would rename Asia/Kolkata to Asia/Calcutta and Europe/Kyiv to Europe/Kiev.
  return name.replace(/(?<![a-z])[a-z]/gi, (initial) => initial.toUpperCase());
});

/** An IANA name, "UTC", or a fixed offset as "UTC+05:30". Intl refuses the last: convert with wall-clock.ts. */
export function parseZone(text: string): string {
  if (text.length > 100) throw unknownZone(text.slice(0, 100));
  return canonicalZone(asTyped(text));
}

/** The zone that a text spells out, then those that it may mean. */
export function zonesMeant(typed: string): string[] {
  const text = asTyped(typed);
  const zones = MEANT.flatMap(([pattern, meant]) => (pattern.test(text) ? meant : []));
  try {
    return [parseZone(text), ...zones];
  } catch (error) {
    // Half a name is no zone yet.
    if (!isRefusal(error)) throw error;
    return zones;
  }
}

/** "UTC+08:00". */
export function offsetLabel(tz: string, date: Date): string {
  return offsetName(offsetAt(date.getTime(), tz) / MINUTE);
}

/** "Fri 2027-01-15 10:30:00", for models. */
export function formatInZone(date: Date, tz: string): string {
  const wall = new Date(toWall(date.getTime(), tz));
  return `${wall.toUTCString().slice(0, 3)} ${wall.toISOString().slice(0, 19).replace("T", " ")}`;
}

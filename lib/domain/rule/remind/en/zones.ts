import { type Phrase, UNSUPPORTED } from "../grammar";
import { phrase } from "./words";

const NAMES: Record<string, string> = {
  "America/New_York": "eastern|us eastern|east coast|nyc|ny|boston|miami",
  "America/Chicago": "central|us central",
  "America/Denver": "mountain",
  "America/Los_Angeles": "pacific|us pacific|west coast|california|la|sf|san francisco|seattle",
  "Europe/London": "uk|british|england",
  "Europe/Dublin": "irish|ireland",
  "Europe/Berlin": "german|germany|central european",
  "Europe/Paris": "french|france",
  "Asia/Shanghai": "china|chinese|beijing",
  "Asia/Tokyo": "japan|japanese",
  "Asia/Seoul": "korea|korean",
  "Asia/Kolkata": "india|indian|delhi|mumbai|kolkata|bangalore",
};

const PLACES = new Map([
  ...Intl.supportedValuesOf("timeZone")
    .filter((zone) => /^(Africa|America|Asia|Australia|Europe|Pacific)\//.test(zone))
    .map((zone) => [zone.replace(/.*\//, "").replaceAll("_", " ").toLowerCase(), zone] as const),
  ...Object.entries(NAMES).flatMap(([zone, names]) => names.split("|").map((name) => [name, zone] as const)),
]);

/** Those with one usual meaning, and the offset that they claim. */
const ABBREVIATIONS: Record<string, { name: string; offset?: number }> = {
  et: { name: "America/New_York" },
  est: { name: "America/New_York", offset: -5 },
  edt: { name: "America/New_York", offset: -4 },
  ct: { name: "America/Chicago" },
  cdt: { name: "America/Chicago", offset: -5 },
  mt: { name: "America/Denver" },
  mst: { name: "America/Denver", offset: -7 },
  mdt: { name: "America/Denver", offset: -6 },
  pt: { name: "America/Los_Angeles" },
  pst: { name: "America/Los_Angeles", offset: -8 },
  pdt: { name: "America/Los_Angeles", offset: -7 },
  bst: { name: "Europe/London", offset: 1 },
  cet: { name: "Europe/Berlin", offset: 1 },
  cest: { name: "Europe/Berlin", offset: 2 },
  jst: { name: "Asia/Tokyo" },
  kst: { name: "Asia/Seoul" },
  hkt: { name: "Asia/Hong_Kong" },
  sgt: { name: "Asia/Singapore" },
  aest: { name: "Australia/Sydney", offset: 10 },
  aedt: { name: "Australia/Sydney", offset: 11 },
};

const PLACE = `(${[...PLACES.keys()].join("|")})`;
const ACTIVITY =
  "(?:bath|bed|nap|lunch|dinner|tea|story|screen|break|play|family|quiet|focus|reading|study|snack|gym|me|log|track|book|take|spend|make|find|the|some|it's|is)";

export const ZONE_PHRASES: Phrase[] = [
  phrase(
    "(?:in )?((?:utc|gmt)(?: ?[+-] ?\\d\\d?(?::?\\d\\d)?)?|(?:africa|america|asia|atlantic|australia|europe|indian|pacific|us)/[\\w/-]+)(?: time)?",
    ([name]) => ({ zone: { name } }),
    "name",
  ),
  phrase(`(?:in )?${PLACE}(?: standard| daylight)? time(?: ?zone)?`, ([place = ""]) => ({
    zone: { name: PLACES.get(place) },
  })),
  phrase(
    "(eastern|pacific|central(?! [a-z]+ing| park| station)|mountain(?! bik))",
    ([place = ""]) => ({ zone: { name: PLACES.get(place) } }),
    "follower",
  ),
  phrase(
    `(${Object.keys(ABBREVIATIONS).join("|")})(?: time)?(?! (?:scan|session|appointment|exercises))`,
    ([name = ""]) => ({ zone: ABBREVIATIONS[name] }),
    "follower",
  ),
  // Left to parseZone, which refuses an abbreviation with the zones that it may mean.
  phrase(
    "(cst|ist|ast|msk|brt|wib|nz[sd]t|ees?t|a[cw][sd]t|ak[sd]t|hst|sast|pht|wat|adt|nst|gst|pkt|ict|myt|idt|trt|clt|npt|z|[+-]\\d\\d:?\\d\\d)",
    ([name = ""]) => ({ zone: { name: name.toUpperCase() } }),
    "follower",
  ),
  phrase("(?:my|local|our) time", () => ({ zone: {} }), "follower"),
  phrase(
    `(?!${ACTIVITY} )(?:[a-z]+(?:'s)?|(?:new|south|north|san|abu|tel|us) [a-z]+) time(?! (?:off|with|for|sheets?)\\b)`,
    UNSUPPORTED,
    "follower",
  ),
  // "At 3pm in London" may name the zone or the place.
  phrase(
    `(?<=\\d |\\d ?[ap]m )(?:in )?(?!wake|center)${PLACE}(?! (?:office|team|trip|flight))`,
    UNSUPPORTED,
    "follower",
  ),
];

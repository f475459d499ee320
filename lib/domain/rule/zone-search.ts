import { LANGUAGES } from "@/lib/i18n/languages";
import { LOCALES } from "@/lib/i18n/locales";
import { zonesMeant } from "./zone";

/** Node and Chromium still list these zones under names that the IANA database has since replaced. */
const RENAMED: Record<string, string> = {
  "Africa/Asmera": "Africa/Asmara",
  "America/Buenos_Aires": "America/Argentina/Buenos_Aires",
  "America/Catamarca": "America/Argentina/Catamarca",
  "America/Coral_Harbour": "America/Atikokan",
  "America/Cordoba": "America/Argentina/Cordoba",
  "America/Godthab": "America/Nuuk",
  "America/Indianapolis": "America/Indiana/Indianapolis",
  "America/Jujuy": "America/Argentina/Jujuy",
  "America/Louisville": "America/Kentucky/Louisville",
  "America/Mendoza": "America/Argentina/Mendoza",
  "Asia/Calcutta": "Asia/Kolkata",
  "Asia/Katmandu": "Asia/Kathmandu",
  "Asia/Rangoon": "Asia/Yangon",
  "Asia/Saigon": "Asia/Ho_Chi_Minh",
  "Atlantic/Faeroe": "Atlantic/Faroe",
  "Europe/Kiev": "Europe/Kyiv",
  "Pacific/Enderbury": "Pacific/Kanton",
  "Pacific/Ponape": "Pacific/Pohnpei",
  "Pacific/Truk": "Pacific/Chuuk",
};

/** Where most people are. They are offered before any search, and win a tie in one. */
export const COMMON_ZONES = [
  "UTC",
  "America/Los_Angeles",
  "America/Chicago",
  "America/New_York",
  "America/Sao_Paulo",
  "Europe/London",
  "Europe/Berlin",
  "Asia/Kolkata",
  "Asia/Shanghai",
  "Asia/Tokyo",
  "Australia/Sydney",
];

interface Names {
  zone: string;
  cities: string[];
  /** Whole IANA names, and what each language calls its time: "Nepal Time". */
  others: string[];
}

/** Without case, accents or punctuation. */
function fold(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/[\p{M}.'’]/gu, "")
    .replace(/[\s_/-]+/g, " ")
    .trim()
    .toLowerCase();
}

function namesOf(zone: string): Names {
  const ids = [zone, ...Object.keys(RENAMED).filter((old) => RENAMED[old] === zone)];
  const places = Object.values(LANGUAGES).flatMap(({ places }) =>
    Object.keys(places).filter((place) => places[place] === zone),
  );
  const times = LOCALES.flatMap((locale) =>
    new Intl.DateTimeFormat(locale, { timeZone: zone, timeZoneName: "shortGeneric" })
      .formatToParts(0)
      .flatMap(({ type, value }) => (type === "timeZoneName" ? value : [])),
  );
  const cities = ids.map((id) => id.slice(id.lastIndexOf("/") + 1));
  return { zone, cities: [...cities, ...places].map(fold), others: [...ids, ...times].map(fold) };
}

/** Lower is better, and -1 is no match. */
function rank({ cities, others }: Names, text: string): number {
  const all = [...cities, ...others];
  return [
    cities.includes(text),
    cities.some((city) => city.startsWith(text)),
    all.some((name) => ` ${name}`.includes(` ${text}`)),
    all.some((name) => name.includes(text)),
  ].indexOf(true);
}

let index: Names[] | undefined;

/** For a picker: the best match first, under today's names. */
export function searchZones(search: string): string[] {
  const current = (zone: string): string => RENAMED[zone] ?? zone;
  index ??= [...new Set([...COMMON_ZONES, ...Intl.supportedValuesOf("timeZone").map(current)])].map(namesOf);
  const text = fold(search);
  const found = index
    .map((names) => ({ zone: names.zone, rank: rank(names, text) }))
    .filter((match) => match.rank >= 0)
    .sort((a, b) => a.rank - b.rank);
  return [...new Set([...zonesMeant(search).map(current), ...found.map(({ zone }) => zone)])];
}

import { phrase, TO_A_PERSON } from "./en/words";
import { type Phrase, VAGUE_DAY } from "./grammar";

/** Days and repeats in languages that have no grammar here. Words that are also English are left out. */
const DAY_WORDS = {
  es: "ma[ñn]ana|hoy|esta (?:noche|tarde)|lunes|martes|mi[ée]rcoles|jueves|viernes|s[áa]bado|domingo|cada|tod[oa]s l?[oa]s",
  pt: "amanh[ãa]|hoje|segunda|ter[çc]a|quarta|quinta|sexta",
  fr: "(?:apr[èe]s-)?demain|aujourd'hui|ce soir|(?:lun|mar|mercre|jeu|vendre|same)di|dimanche|chaque|tou(?:te)?s les",
  it: "(?:dopo)?domani|oggi|stasera|(?:lune|marte|mercole|giove|vener)d[ìi]|sabato|domenica|ogni",
  de: "(?:[üÜu]e?ber|over)?morgen|heute|(?:mon|diens|donners|frei|sams|sonn)tags?|mittwochs?|jeden|t[äa]glich",
  nl: "vandaag|vanavond|(?:maan|dins|woens|donder|vrij|zater|zon)dag",
  ru: "[Зз]автра|[Пп]ослезавтра|[Сс]егодня|[Кк]ажд[а-я]+",
  ja: "あした|あさって|毎[日朝晩周月]|来[周月]|[月火水木金土日]曜日?",
  ko: "내일|모레|오늘|매[일주월]|[월화수목금토일]요일",
};

/** "Mañana at 4pm" must not become a reminder for today. */
export const OTHER_LANGUAGES: Phrase = phrase(
  `(?<!${TO_A_PERSON})(?:${Object.values(DAY_WORDS).join("|")})`,
  VAGUE_DAY,
);

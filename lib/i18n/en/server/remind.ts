export const remind = {
  noTime:
    "No clear time found. Try “/remind in 10 minutes stretch”, “/remind tomorrow at 9am call Sam” or “/remind every weekday at 9:30 stand-up”.",
  notATime:
    "Can’t read “{words}” as a time. Write it like “in 10 minutes”, “tomorrow at 9am” or “every weekday at 9:30”, or give at, cron_expr or every_seconds and leave when out.",
  noMessage: "Say what to remind you of, as in “/remind in 10 minutes stretch”.",
  unread:
    "Can’t read “{words}” as part of the time. Write the time like “tomorrow at 9am”, and put any message that speaks of time in quotation marks.",
  twoTimes:
    "“{words}” could be the time or part of the message. Give one time, in one place, and put the message in quotation marks.",
  unsupported: "A schedule can’t follow “{words}”. Give one date and time, or a plain repeat like “every Monday at 9”.",
  dateOrder: "“{words}” could be day first or month first. Name the month, as in “4 March”, or write 2030-03-04.",
  severalTimes: "“{words}” names several times. Give one, or make it a repeat with “every”.",
  whichDay: "“{words}” doesn’t say which day. Add one, like “Monday” or “the 5th”.",
  whichHalf: "“{words}” could be morning or evening. Add “am” or “pm”.",
  wouldEndRepeat:
    "This schedule repeats, and “{words}” alone would run once. Give the whole time, like “every weekday at 10am”.",
  wordsAndRule: "Give the time either in remind or in another field, not in both.",
  wordsDiffer:
    "The words in when mean “{said}”, but the rule beside them means “{exact}”. Give the time in one field, not in both.",
  wrongWeekday: "{date} is not that day of the week. Check the date.",
  noSuchTime: "That date or time does not exist.",
  partMonth: "Part of a month has no fixed length. Give it in days or weeks.",
  otherDate: "It is already or still another day in {zone}, so “{words}” could mean two dates. Give the date.",
  otherSeason:
    "“{words}” doesn’t match the clocks of {zone} at that time of year. Write {zone}, or an offset like UTC-5.",
} as const;

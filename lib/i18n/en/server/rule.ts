export const rule = {
  oneMode:
    "Give exactly one of every_seconds (1 or more), cron_expr and at; got {count, plural, =0 {none} other {{modes}}}.",
  badInterval:
    "every_seconds must be a whole number of seconds from 1 to {max} (ten years), not {value}. Half an hour is 1800.",
  at: {
    past: "{time} is in the past: it is now {now} in {tz}. Give a later time.",
    notIso:
      "{field} {value} is not an ISO 8601 date and time. Write it like 2030-03-04T09:00:00, with an offset or with the zone in tz.",
    noTime: "{field} {value} has no time of day. Add one in ISO 8601 form, like 2030-03-04T09:00:00.",
    nonexistent:
      "{field} {value} is invalid: that date or time does not exist. ISO 8601 order is year-month-day, then 00:00 to 23:59.",
  },
  describe: {
    everyUnit: "Every {unit, select, hour {hour} minute {minute} other {second}}",
    every: "Every {span}",
    day: "{count, plural, one {# day} other {# days}}",
    hour: "{count, plural, one {# hour} other {# hours}}",
    minute: "{count, plural, one {# minute} other {# minutes}}",
    second: "{count, plural, one {# second} other {# seconds}}",
    once: "Once on {weekday}, {day} {month} {year} at {time}",
    inZone: "{times} ({zone})",
  },
} as const;

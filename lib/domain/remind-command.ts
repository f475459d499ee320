/** The start of a message that sets a reminder. A Chinese keyboard types a full-width slash. */
export const REMIND = /^[/／](?:remind|提醒)(?![a-z])/i;

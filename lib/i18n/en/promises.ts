/** How a language promises later work. Each pattern is tried on one sentence at a time. */
export interface PromiseCues {
  /** Says that something has just been set up. */
  claims: RegExp[];
  /** Says that something will happen later, which is also how one speaks of what was set up earlier. */
  pledges: RegExp[];
  /** Makes what follows it in the sentence an offer, a condition, a denial or an example. */
  hedges: RegExp;
  /** Anywhere in a sentence: makes it wait on the user, or be about something set earlier. */
  qualifiers: RegExp;
  /** In the user's message: asks for something new to happen later. */
  request: RegExp;
  /** In the user's message: asks about what exists, or for a text to be written. */
  enquiry: RegExp;
}

const I_WILL = String.raw`\bI(?:'ll| will|'m going to| am going to| shall)(?: (?:also|now|then|definitely|be sure to|make sure to))?`;
const I_HAVE = String.raw`(?:\bI(?:'ve| have)?(?: (?:just|now|also|successfully|gone ahead and))?|^(?:(?:done|ok|okay|sure)\W+)?)`;
const THING = String.raw`(?:reminder|alarm|timer|schedule|cron job|(?:background|scheduled|recurring|daily|weekly) (?:task|job|check|run))s?`;
const LATER = String.raw`\b(?:every|each (?:day|morning|evening|night|week|month|hour|\w+day)|daily|hourly|weekly|monthly|nightly|tomorrow|tonight|later today|in the background|in (?:\d+|an?|half an|\w+) (?:min|hour|day|week)|at (?:\d{1,2}(?::\d\d| ?[ap]\.?m)|noon|midnight)|on (?:mon|tues|wednes|thurs|fri|satur|sun)day|next (?:week|month))`;

const pattern = (source: string): RegExp => new RegExp(source, "i");

export const promises: PromiseCues = {
  claims: [
    pattern(
      String.raw`${I_HAVE} ?\b(?:set(?: up)?|created|added|scheduled|started|saved) (?:up )?(?:an?|the|your|that|this) (?:[\w:-]+ ){0,3}${THING}\b`,
    ),
    pattern(String.raw`\bI(?:'ve| have)?(?: (?:just|now|also))? scheduled\b`),
    pattern(
      String.raw`\b${THING}\b.{0,60}\b(?:has|have) been (?:successfully )?(?:set|created|scheduled|added|started|saved)\b`,
    ),
    pattern(String.raw`(?:^|[,:—–-] ?)${THING} (?:set|created|scheduled|added|started|saved)\b`),
    pattern(
      String.raw`\bI(?:'ve| have)? (?:just |now )?(?:started|kicked off|launched|queued)\b.{0,80}\bin the background`,
    ),
    pattern(String.raw`^(?:(?:done|ok|okay|sure)\W+)?scheduled(?: for\b|:|\W*$)`),
  ],
  pledges: [
    pattern(String.raw`${I_WILL} (?:remind|ping|notify|alert|nudge|wake) you\b`),
    pattern(
      String.raw`${I_WILL} (?:set(?: up)?|create|schedule|send you|give you) (?:an?|the|that) (?:\w+ )?(?:${THING}|nudge|ping|heads-up)`,
    ),
    pattern(
      String.raw`${I_WILL} (?:keep (?:an eye on|watching|monitoring|checking|you posted)|monitor|check back|report back|get back to you)\b`,
    ),
    pattern(
      String.raw`${I_WILL} (?:let you know|tell you|message you|update you) (?:when|once|as soon as|the moment)\b`,
    ),
    pattern(
      String.raw`${I_WILL} (?:check|send|run|do|work|brief|summari[sz]e|fetch|look|watch|post|email|message|handle|process|back|let you know|tell you)\b.{0,80}${LATER}`,
    ),
    pattern(String.raw`${LATER}.{0,40}${I_WILL} (?:check|send|run|brief|summari[sz]e|fetch|post|email|message)\b`),
    pattern(
      String.raw`\byou(?:'ll| will) (?:be (?:reminded|notified)|(?:get|receive) (?:an?|your) (?:\w+ )?(?:reminder|notification|ping|alert))`,
    ),
    pattern(
      String.raw`\b(?:your|the) (?:[\w:-]+ ){0,2}${THING}\b.{0,40}\b(?:is|are) (?:now |all )?(?:set|scheduled)\b`,
    ),
    pattern(
      String.raw`\b(?:I'm|I am|it's|it is|task is|job is) (?:now )?(?:running|working on|doing|processing)\b.{0,60}\bin the background`,
    ),
  ],
  hedges:
    /\b(?:if you|once you|when you (?:tell|give|ask|say|confirm)|would you|do you want|want me to|let me know|(?:tell|give|send) me|just (?:say|ask|tell)|say the word|for example|for instance|e\.g|can't|cannot|couldn't|unable|haven't|hasn't|have not|has not|didn't|did not|wasn't|no reminder|nothing (?:was|is|has)|not (?:yet|set|been))\b/i,
  qualifiers:
    /\b(?:(?<!let me know |tell me )(?:if|once|when|as soon as) you(?:'d)? (?:like|want|wish|tell|give|ask|say|confirm|send|provide)|already|earlier|previously|yesterday|as (?:before|planned))\b/i,
  request:
    /\b(?:remind|ping|notify|alert|nudge|wake|brief|tell) me\b|\blet me know\b|\b(?:set|add|create|make|schedule|another|also|every|daily|weekly|hourly|tomorrow|background|monitor|watch|keep an eye|forget)\b/i,
  enquiry:
    /^\W*(?:what|which|when (?:is|will|does|do)|how|why|is|are|did|do I|does|have you|will you still|list|show|translate|write|draft|rewrite|proofread|explain)\b(?!.*\b(?:remind|ping|notify) me (?:at|in|to|every|tomorrow|on)\b)/i,
};

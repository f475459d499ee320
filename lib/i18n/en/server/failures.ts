export const failures = {
  stepLimit: "Stopped at its limit of {steps} model calls. It can be continued from where it got to.",
  timeout: "Stopped at its time limit of {seconds, number, integer} s. Continue it, or raise the limit in Settings.",
  budget:
    "Stopped at its budget of {budget, number, integer} tokens: {spent, number, integer} are spent, and the next call needs about {needed, number, integer}.",
  dailyCap:
    "Today's cap of {cap} is reached. Schedules that need a model resume tomorrow, or when you raise the cap in Settings. Reminders and chat go on.",
  nearCap:
    "Today's cap of {cap} is {used, number, percent} used, and the rest is too little for the next call. Held schedules resume tomorrow, or when you raise the cap in Settings. Reminders and chat go on.",
  tokens: "{tokens, number, integer} tokens",
  tooLargeForCap:
    "Today's cap of {cap} is {used, number, percent} used, and the rest is too little for this run's next call. Smaller work goes on. Raise the cap in Settings, or wait until tomorrow.",
  noPrice:
    "The price of {model} is unknown, so the daily cap in dollars can't count it. It does no background work until you add its price in Settings.",
  turnLimit:
    "This turn reached its limit of {limit, number, integer} tokens. Continue it, or raise the limit in Settings.",
  tooLargeForTurn:
    "This conversation is too long for a turn's limit of {limit, number, integer} tokens. Raise the limit in Settings, or start a new chat.",
  cutBy: "The reply was cut short. {limit}",
  endless:
    "The reply was ended at {limit, number, integer} tokens, the most that one may have. Continue it to get the rest.",
  cutByProvider: "The reply was cut short at the model's output limit. Continue it to get the rest.",
  refused: "The provider's filter stopped the reply. Reword the request, or use another model.",
  loop: "Stopped because it kept making the same calls and getting the same answers. Follow up with a hint to continue.",
  emptyReply: "The model kept replying with nothing. Try again, or use another model.",
  modelNotConnected: "The model {model} has no key or address. Add it in Settings.",
  noModel:
    "No model is connected. Connect one in Settings, or set BELFRY_MODEL. Reminders work without one: try /remind in 10 minutes stretch.",
  unknownType: "The subagent type {name} is gone, or its file is broken. Settings lists the types and their problems.",
  threw: "It was tried several times and never finished a step. {problem} The worker's log has the details.",
  crashed: "Its worker went down {times} times in a row without finishing a step. The worker's log may say why.",
} as const;

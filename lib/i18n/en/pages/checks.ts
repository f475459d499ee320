export const checks = {
  check_command: {
    label: "Check command",
    hint: "Runs in the sandbox when the agent says it is done, and must succeed.",
  },
  check_frozen: { label: "Frozen files", hint: "One pattern a line. The check fails if the agent changes a match." },
  checked: "Checked",
  warning: "Needs a look",
} as const;

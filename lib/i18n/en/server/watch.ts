export const watch = {
  // A baseline is stored and compared in English, so rewording one of these fires every watch that shows it.
  observed: {
    notChecked: "Not checked: {cause}",
    noSandbox:
      "this worker has no sandbox, and the command isn't approved to run without one. Install bubblewrap, or set the command again and approve it.",
    unreachable: "Unreachable",
    badCertificate: "Unreachable ({code})",
    binary: "[{bytes} bytes of {type}, digest {digest}]",
    unknownType: "data",
    timedOut: "Timed out after {seconds} s",
    exitCode: "Exit code {code}",
    cut: "[Cut. Digest of all of it: {digest}]",
  },
  change: {
    before: "Before:",
    now: "Now:",
    diff: "Changes (- before, + now):",
    more: "Further changes are left out.",
  },
} as const;

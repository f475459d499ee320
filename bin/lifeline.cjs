// Preloaded into the launcher's children, so that they end in order even when it is killed outright.
const GRACE_MS = 10_000;

if (process.channel) {
  // Not for this process's own forks, whose channel is their own business.
  process.execArgv.splice(process.execArgv.indexOf("--require"), 2);
  process.once("disconnect", () => {
    setTimeout(() => process.exit(1), GRACE_MS).unref();
    process.kill(process.pid, "SIGTERM");
  });
  process.channel.unref();
}

export function percentile(values: number[], share: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[Math.max(Math.ceil(sorted.length * share) - 1, 0)] ?? NaN;
}

export function median(values: number[]): number {
  return percentile(values, 0.5);
}

export function figure(value: number, unit: string): string {
  return `${value.toLocaleString("en-US", { maximumFractionDigits: value < 100 ? 1 : 0 })}${unit}`;
}

export function note(name: string, text: string): void {
  console.log(`       ${name.padEnd(48)}${text}`);
}

/** A miss also fails the run, so a script can tell. */
export function judge(name: string, met: boolean, text: string): void {
  console.log(`${met ? "ok    " : "MISSED"} ${name.padEnd(48)}${text}`);
  if (!met) process.exitCode = 1;
}

export function atMost(name: string, value: number, target: number, unit: string): void {
  judge(name, value <= target, `${figure(value, unit)} (at most ${figure(target, unit)})`);
}

export function compare(name: string, value: number, base: number, factor: number, baseName = "bare stack"): void {
  const ratio = value / base;
  judge(
    name,
    ratio <= factor,
    `${figure(value, " ms")}, ${baseName} ${figure(base, " ms")}: ${ratio.toFixed(2)}× (at most ${factor}×)`,
  );
}

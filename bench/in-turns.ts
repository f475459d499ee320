export type Sample<Side> = (side: Side, round: number) => Promise<number | number[]>;

/** The two take turns, so that both are as warm and a noisy spell hits both. */
export async function inTurns<Side>(
  [first, second]: [Side, Side],
  rounds: number,
  sample: Sample<Side>,
): Promise<[number[], number[]]> {
  const results: [number[], number[]] = [[], []];
  for (let round = 0; round < rounds; round++) {
    results[0].push(...[await sample(first, round)].flat());
    results[1].push(...[await sample(second, round)].flat());
  }
  return results;
}

/** Seeded chance. It is written out here so that a seed means the same layout for good. */
export function diceFor(seed: number) {
  let state = Math.imul(seed, 0x9e3779b1) | 1;
  function next() {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (Math.imul(state, 0x2545f491) >>> 0) / 2 ** 32;
  }
  return {
    chance: (odds: number) => next() < odds,
    pick: <T>(...choices: T[]): T => choices[Math.floor(next() * choices.length)] as T,
  };
}

export type Dice = ReturnType<typeof diceFor>;

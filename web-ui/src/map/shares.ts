// What a map is coloured by: for each direction a share from 0 to 1, NaN if it is unknown, or UNLIT.
import type { Vertex } from "./graph";

/** Marks the directions that are dimmed while others are lit. */
export const UNLIT = -1;

/** The direction with the greatest share, or the first if none is known. With `back`, among their reverses. */
export function worstOf(shares: Float32Array, directions: readonly number[], back = false): number {
  const flip = Number(back);
  let worst = directions[0]! ^ flip;
  let most = -Infinity;
  for (const direction of directions) {
    // An unknown link that is lit counts for more than any that is not.
    const share = Number.isNaN(shares[direction ^ flip]) ? UNLIT / 2 : shares[direction ^ flip]!;
    if (share > most) [worst, most] = [direction ^ flip, share];
  }
  return worst;
}

export const worstShare = (shares: Float32Array, directions: readonly number[], back = false) =>
  directions.length > 0 ? shares[worstOf(shares, directions, back)]! : NaN;

export const leaving = (vertex: Vertex) => [...vertex.ports.values()];

/** The same shares, with every other direction dimmed. */
export function onlyLit(shares: Float32Array, lit: readonly number[]): Float32Array {
  const masked = new Float32Array(shares.length).fill(UNLIT);
  for (const direction of lit) masked[direction] = shares[direction]!;
  return masked;
}

/** Returns seeded random choices. */
export function randomOf(seed) {
  let state = (seed * 2654435761) % 2147483647;
  const uniform = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  const below = (limit) => Math.floor(limit * uniform());
  return { uniform, below, chance: (share) => uniform() < share, pick: (list) => list[below(list.length)] };
}

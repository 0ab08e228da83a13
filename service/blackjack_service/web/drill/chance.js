// Choosing at random.

/**
 * @template T
 * @param {T[]} items
 */
export const pickAny = (items) => items[Math.floor(Math.random() * items.length)];

/**
 * If every weight is 0, any item will do.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => number} weightOf
 */
export function pickByWeight(items, weightOf) {
  const weights = items.map(weightOf);
  let rest = Math.random() * weights.reduce((sum, weight) => sum + weight, 0);
  return items.find((_, at) => (rest -= weights[at]) < 0) ?? pickAny(items);
}

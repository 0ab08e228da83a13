// What a count's tags, by card value, add up to.

/** @param {Record<string, number>} tags The tag of "10" stands for four ranks. */
const countOfDeck = (tags) => 4 * Object.values(tags).reduce((sum, tag) => sum + tag, 3 * tags["10"]);

/** @param {Record<string, number>} tags Only a balanced count has a true count. */
export const isBalanced = (tags) => countOfDeck(tags) === 0;

/**
 * The running count of a new shoe.
 * @param {Record<string, number>} tags
 * @param {number} decks
 */
export const startingCount = (tags, decks) => countOfDeck(tags) * (1 - decks) || 0; // not -0

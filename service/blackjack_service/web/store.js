// A page's state, and the views that draw the page from it after every change.

/**
 * @template {object} State
 * @param {State} state Is changed in place.
 * @param {(state: State) => boolean} [canDraw]
 */
export function storeOf(state, canDraw = () => true) {
  /** @type {((state: State) => void)[]} */
  const views = [];
  return {
    /** @param {((state: State) => void)[]} more Each draws a part of the page. */
    addViews: (...more) => views.push(...more),

    /** @param {Partial<State>} changes */
    update(changes = {}) {
      Object.assign(state, changes);
      if (canDraw(state)) for (const view of views) view(state);
    },
  };
}

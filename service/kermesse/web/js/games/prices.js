// A host can change the rules under an open page, so they are read again before money is staked.

/**
 * `display(rules)` puts the game's prices on the stall, and gives them as a sentence. This gives a
 * function that is true if those prices still stand, and otherwise shows the new ones.
 */
export function priceTag({ rules, get }, stall, game, display) {
  let shown = rules[game];
  stall.say(`Approchez ! ${display(shown)}`);

  return async function pricesStand() {
    const current = (await get("rules"))[game];
    if (JSON.stringify(current) === JSON.stringify(shown)) return true;
    shown = current;
    stall.say(`Les règles ont changé, rien n’a été joué. ${display(shown)}`, "bad");
    return false;
  };
}

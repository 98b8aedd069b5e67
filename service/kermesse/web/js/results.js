// What a move's answer says on the page. The server's own sentence for money ends with a balance,
// which is soon out of date, so the page words these itself and leaves the balance to its header.

import { euros } from "./french.js";

// The server calls a contest a season, and the page never does.
const REFUSALS = {
  season_over: "Ce concours est terminé.",
  no_games_left: "Vous avez joué toutes vos parties.",
  // The page itself says that the move was not played.
  stale_game: "La partie a changé entre-temps.",
  terms_changed: "Le concours ou les règles ont changé entre-temps.",
};

export function refusalOf({ code, message }) {
  return REFUSALS[code] ?? message;
}

export function resultOf(answer) {
  if (answer.reels) return spinResult(answer);
  if (answer.stake) return betResult(answer);
  return answer.balance ? "La maison a rempli votre cagnotte." : answer.message;
}

/** The season of the pendu or the duel that the answer shows. The casino's answers tell none. */
export function seasonOf(answer) {
  return (answer.game ?? answer.battle ?? answer).season;
}

function spinResult({ reels, stake, payout }) {
  const isWon = new Set(reels).size === 1;
  const verdict = isWon ? `jackpot ! Vous gagnez ${euros(payout)}` : `vous perdez ${euros(stake)}`;
  return `${reels.join(" - ")} : ${verdict}.`;
}

function betResult({ number, drawn, outcome, stake, payout }) {
  const verdicts = {
    exact: `c’est votre numéro ! Vous gagnez ${euros(payout)}`,
    parity: `même parité que le ${number}, vous récupérez ${euros(payout)}`,
    lost: `vous perdez ${euros(stake)}`,
  };
  return `Le ${drawn} sort : ${verdicts[outcome]}.`;
}

// The four games, by the names that the API gives to their stalls.

export const GAMES = {
  slots: { title: "Machine à sous", address: "#machine", picture: "machine", board: "casino" },
  roulette: { title: "Roulette", address: "#roulette", picture: "wheel", board: "casino" },
  pendu: { title: "Pendu", address: "#pendu", picture: "scarecrow", board: "pendu" },
  duel: { title: "Duel", address: "#duel", picture: "dragon", board: "duel" },
};

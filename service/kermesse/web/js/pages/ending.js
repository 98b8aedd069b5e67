// What stands in place of the square and of every game once a contest is over.

import { gameInAddress } from "../address.js";
import { GAMES } from "../catalogue.js";
import { picture } from "../dom.js";
import { readOwnWords, wordReport } from "../games/report.js";
import { room } from "../room.js";
import { Stall } from "../stall.js";
import { wayToPractice } from "./practice.js";
import { wayToBoard } from "./standings.js";

export async function ending({ get }) {
  const stall = new Stall("ending", "Concours terminé");
  const [games, practice] = await Promise.all([
    room.isWordContest ? readOwnWords(get) : [],
    wayToPractice(get),
  ]);
  stall.say("C’est fini, on ne joue plus ! Les stands rouvriront au prochain concours.");
  const board = wayToBoard(GAMES[gameInAddress()]?.board);
  const report = games.length > 0 && wordReport(games);
  return stall.with(picture("cup"), stall.speech, board, practice, report);
}

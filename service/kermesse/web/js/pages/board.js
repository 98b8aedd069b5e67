// The board: the richest players, then the player's own neighbours if they are further down.

import { get } from "../api.js";
import { html, picture, unseen } from "../dom.js";
import { counted, euros, ordinal } from "../french.js";
import { session } from "../session.js";
import { Stall } from "../stall.js";

export async function board() {
  const { player } = session;
  const stall = new Stall("board", "Classement");
  const { items: top, total } = await get("players", { limit: 10 });
  const isOnTop = ({ name }) => top.some((row) => row.name === name);
  const neighbours =
    player && !isOnTop(player)
      ? (await get("players", { limit: 3, around: player.name })).items
      : [];
  const further = neighbours.filter((row) => !isOnTop(row));

  function line({ rank, name, balance }) {
    const isMine = name === player?.name;
    return html(
      "li",
      { "aria-current": isMine && "true" },
      html("b", { class: "rank" }, unseen("Place "), rank),
      html("bdi", {}, name),
      isMine && html("em", {}, "vous"),
      html("strong", {}, euros(balance)),
    );
  }

  if (player)
    stall.say(`Vous êtes à la ${ordinal(player.rank)} place, sur ${counted(total, "joueur")}.`);
  else
    stall.say(total ? `${counted(total, "joueur")} à la fête.` : "La première place est libre !");
  return stall.with(
    html("div", { class: "podium", "aria-hidden": "true" }, top.slice(0, 3).map(step)),
    stall.speech,
    html(
      "div",
      { class: "ranks" },
      html("ol", {}, top.map(line)),
      further.length > 0 && html("ol", { "aria-label": "Autour de vous" }, further.map(line)),
    ),
  );
}

function step({ rank, name }, index) {
  return html(
    "div",
    { class: `step step-${index}` },
    picture(["cup", "duck", "apple"][index]),
    html("bdi", {}, name),
    html("b", {}, rank),
  );
}

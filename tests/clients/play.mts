// Plays through openapi-typescript and openapi-fetch. Arguments: the server's URL and its key.

import createClient, { type Client } from "openapi-fetch";
import type { components, paths } from "./kermesse.mjs";

type Schemas = components["schemas"];
type Api = Client<paths>;

declare const process: { argv: string[] };

function connect(baseUrl: string, credential: string): Api {
  return createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${credential}` } });
}

async function ok<T>(request: Promise<{ data?: T; error?: Schemas["Problem"] }>): Promise<T> {
  const { data, error } = await request;
  if (error) throw new Error(error.detail);
  return data as T;
}

async function playCasino(player: Api) {
  const spin = await ok(player.POST("/casino/slots/spin"));
  const body = { stake: "2,50", number: 17 };
  const bet = await ok(player.POST("/casino/roulette/bets", { body }));
  console.log("casino", `[${spin.reels.join(", ")}]`, bet.drawn);
  const { error } = await player.POST("/me/refills");
  const expected: Schemas["ProblemCode"] = "refill_unavailable";
  if (error?.code !== expected) throw new Error("the refill should be refused");
}

async function playPendu(player: Api) {
  const { id, version } = await ok(player.POST("/pendu/games", { body: {} }));
  const params = { path: { id } };
  const body = { pay_with: "hint_penalty", version } as const;
  await ok(player.POST("/pendu/games/{id}/hints", { params, body }));
  const { game } = await ok(
    player.POST("/pendu/games/{id}/guesses", { params, body: { word: "manege" } }),
  );
  const query = { status: game.status };
  const [won] = (await ok(player.GET("/pendu/games", { params: { query } }))).items;
  const next = await ok(player.POST("/pendu/games/{id}/next", { params }));
  const left = await ok(player.POST("/pendu/games/{id}/forfeit", { params: { path: next } }));
  console.log("pendu", won.status, left.status);
}

async function playDuel(player: Api) {
  let battle = await ok(player.POST("/rpg/battles"));
  while (battle.actions.includes("attack")) {
    const body = { action: "attack", version: battle.version } as const;
    const params = { path: { id: battle.id } };
    ({ battle } = await ok(player.POST("/rpg/battles/{id}/turns", { params, body })));
  }
  const path = await ok(player.POST("/rpg/battles"));
  const left = await ok(player.POST("/rpg/battles/{id}/forfeit", { params: { path } }));
  console.log("duel", battle.status, left.status);
}

function tell(entry: Schemas["LedgerEntry"]): string {
  switch (entry.kind) {
    case "slots":
      // @ts-expect-error A spin draws no pocket.
      entry.round.drawn;
      return `slots:${entry.round.reels.join("")}:${entry.rules.jackpot}`;
    case "roulette":
      return `roulette:${entry.round.drawn.toFixed()}`;
    default:
      return entry.kind;
  }
}

// @ts-expect-error Answers may gain values, but a request takes only those of today.
const _flee: Schemas["NewTurn"] = { action: "flee" };

async function readALaterVersion(entry: object) {
  const answering = (status: number, answer: object) =>
    createClient<paths>({
      baseUrl: "http://later",
      fetch: async () => new Response(JSON.stringify(answer), { status }),
    });
  const ledger = { items: [{ ...entry, kind: "lottery", round: { ticket: 7 } }] };
  const { items } = await ok(answering(200, ledger).GET("/me/ledger"));
  const { actions } = await ok(answering(201, { actions: ["flee"] }).POST("/rpg/battles"));
  const { error } = await answering(409, { code: "nap" }).POST("/casino/slots/spin");
  if (actions.includes("flee") && error?.code === "nap") {
    console.log("later", ...items.map(tell), ...actions, error.code);
  }
}

const [url, serverKey] = process.argv.slice(2);
const server = connect(url, serverKey);
const room = { id: "typescript", seed: "42", words: ["manège"] };
const { key } = await ok(server.POST("/host/rooms", { body: room }));
const host = connect(`${url}/rooms/${room.id}`, key);
const wish = { external_id: "1", name: "🔥Ada🔥" };
const { token, player } = await ok(host.POST("/host/sessions", { body: wish }));
const ada = connect(`${url}/rooms/${room.id}`, token);

await playCasino(ada);
await playPendu(ada);
await playDuel(ada);

const reward = { params: { path: player }, body: { change: 5, reason: "Bravo" } };
await ok(host.POST("/host/players/{name}/adjustments", reward));
const { items } = await ok(ada.GET("/me/ledger"));
console.log("ledger", ...items.map(tell));
// It narrows what openapi-fetch gives too, and any entry can be asked for its stake.
for (const entry of items) {
  entry.round?.stake satisfies string | undefined;
  if (entry.kind === "slots") entry.round satisfies Schemas["SpinRound"];
}
console.log("season", (await ok(host.POST("/host/seasons"))).number);
await readALaterVersion(items[0]);
await ok(server.DELETE("/host/rooms/{id}", { params: { path: room } }));

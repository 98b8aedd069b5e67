-- One wrk thread is one connection, and takes its share of the players in turn.
-- Arguments: what to play, the number of connections, a seed for the keys, and a file that has a
-- line for each player: their token, a space, and the path of their room.

local threads = 0
function setup(thread)
  thread:set("number", threads)
  threads = threads + 1
end

local players, sent = {}, 0

local function next_player()
  sent = sent + 1
  return players[sent % #players + 1]
end

-- As long and as scattered as the keys that real clients send.
local function keyed(player, path, body)
  local function draw() return math.random(0, 2 ^ 31 - 1) end
  local key = ("%08x%08x%08x%08x"):format(draw(), draw(), draw(), sent)
  local headers = { Authorization = player.headers.Authorization, ["Idempotency-Key"] = key }
  return wrk.format("POST", player.room .. path, headers, body)
end

local function repeating(method, path)
  for _, player in ipairs(players) do
    player.request = wrk.format(method, player.room .. path, player.headers)
  end
  request = function() return next_player().request end
end

-- Plays whole games, and starts the next one when one ends.
local function playing(collection, moves, body_of)
  local player
  request = function()
    player = next_player()
    if not player.game then return keyed(player, collection) end
    return keyed(player, collection .. "/" .. player.game .. moves, body_of(player.played + 1))
  end
  response = function(_, _, body)
    player.played = player.game and player.played + 1 or 0
    player.game = body:find('"status":"playing"', 1, true) and body:match('"id":"(%x+)"')
  end
end

-- Nine reads to one spin, as open pages send them.
local function mixing()
  local paths = { "/me", "/players", "/me", "/room", "/me", "/players", "/me", "/room", "/players" }
  request = function()
    local player, path = next_player(), paths[math.random(#paths + 1)]
    if not path then return keyed(player, "/casino/slots/spin") end
    return wrk.format("GET", player.room .. path, player.headers)
  end
end

-- Starts a game, then reads it again and again.
local function watching(collection)
  local player
  request = function()
    player = next_player()
    if not player.game then return keyed(player, collection) end
    return wrk.format("GET", player.room .. collection .. "/" .. player.game, player.headers)
  end
  response = function(_, _, body)
    player.game = player.game or body:match('"id":"(%x+)"')
  end
end

function init(args)
  local what, connections, letters = args[1], tonumber(args[2]), "esaitnrulodcpmvqfbghjxyzwk"
  math.randomseed(tonumber(args[3]) + number)
  local line_number = 0
  for line in io.lines(args[4]) do
    if line_number % connections == number then
      local token, room = line:match("(%S+) (%S*)")
      table.insert(players, { room = room, headers = { Authorization = "Bearer " .. token } })
    end
    line_number = line_number + 1
  end

  if what == "spins" then
    request = function() return keyed(next_player(), "/casino/slots/spin") end
  elseif what == "custom" then
    request = function() return keyed(next_player(), "/pile-ou-face?call=pile") end
  elseif what == "keyless-spins" then
    repeating("POST", "/casino/slots/spin")
  elseif what == "pendu" then
    playing("/pendu/games", "/guesses", function(n)
      return '{"letter":"' .. letters:sub(n, n) .. '"}'
    end)
  elseif what == "duel" then
    playing("/rpg/battles", "/turns", function() return '{"action":"attack"}' end)
  elseif what == "hand" then
    playing("/serie", "/lancers", function() return nil end)
  elseif what == "game" then
    watching("/pendu/games")
  elseif what == "mix" then
    mixing()
  else
    repeating("GET", what)
  end
end

function done(summary, latency)
  local errors = summary.errors
  io.write(string.format(
    '{"per_second": %f, "p50_ms": %f, "p99_ms": %f, "errors": %d}\n',
    summary.requests / summary.duration * 1e6,
    latency:percentile(50) / 1000,
    latency:percentile(99) / 1000,
    errors.connect + errors.read + errors.write + errors.status + errors.timeout
  ))
end

-- One wrk thread is one player on one connection. Arguments: what to play, then the tokens.

local threads = 0
function setup(thread)
  threads = threads + 1
  thread:set("number", threads)
end

local headers = {}

local function repeating(method, path)
  local fixed = wrk.format(method, path, headers)
  request = function() return fixed end
end

local function spinning_with_keys()
  local run, sent = os.time(), 0
  request = function()
    sent = sent + 1
    headers["Idempotency-Key"] = run .. "-" .. sent
    return wrk.format("POST", "/casino/slots/spin", headers)
  end
end

-- Plays whole games, and starts the next one when one ends.
local function playing(collection, moves, body_of)
  local game, played
  request = function()
    if not game then return wrk.format("POST", collection, headers) end
    return wrk.format("POST", collection .. "/" .. game .. moves, headers, body_of(played + 1))
  end
  response = function(_, _, body)
    played = game and played + 1 or 0
    game = body:match('"id":"(%x+)","status":"playing"')
  end
end

function init(args)
  local what, letters = args[1], "esaitnrulodcpmvqfbghjxyzwk"
  headers["Authorization"] = "Bearer " .. args[1 + number]
  if what == "spins" then
    repeating("POST", "/casino/slots/spin")
  elseif what == "keyed-spins" then
    spinning_with_keys()
  elseif what == "pendu" then
    playing("/pendu/games", "/guesses", function(n)
      return '{"letter":"' .. letters:sub(n, n) .. '"}'
    end)
  elseif what == "duel" then
    playing("/rpg/battles", "/turns", function() return '{"action":"attack"}' end)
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

-- Sends a file's requests in turn, over and over, each with an idempotency key of its own.
-- Arguments: the file, where a line with a request's length comes before its bytes, and a salt.

local first_lines, rests, salt, sent = {}, {}, "", 0

function init(args)
  local file = assert(io.open(args[1], "rb"))
  for length in file:lines() do
    local bytes = file:read(tonumber(length))
    local cut = bytes:find("\n", 1, true)
    table.insert(first_lines, bytes:sub(1, cut))
    table.insert(rests, bytes:sub(cut + 1))
  end
  salt = args[2]
end

function request()
  local place = sent % #rests + 1
  sent = sent + 1
  return first_lines[place] .. "Idempotency-Key: " .. salt .. sent .. "\r\n" .. rests[place]
end

function done(summary)
  io.write(string.format("%d %d\n", summary.requests, summary.errors.status))
end

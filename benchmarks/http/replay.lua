-- Sends the requests in a file, each a line of "PATH BODY", round and round from a given line.
local requests, position = {}, 0

function init(args)
  for line in io.lines(args[1]) do
    local path, body = line:match("^(%S+) (.*)$")
    local method = body == "" and "GET" or "POST"
    requests[#requests + 1] = wrk.format(method, path, { ["Content-Type"] = "application/json" }, body)
  end
  position = tonumber(args[2])
end

function request()
  position = position % #requests + 1
  return requests[position]
end

function done(summary)
  local errors = summary.errors
  local broken = errors.connect + errors.read + errors.write + errors.timeout
  print(string.format("%d %d %d %d", summary.requests, summary.duration, errors.status, broken))
end

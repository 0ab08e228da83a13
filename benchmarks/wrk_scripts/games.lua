-- Whole lab games, a move per request. wrk does not say which connection a reply came on, so each
-- reply queues its game's next move, and any free connection sends it or else deals a new game.
local moves = {}
local deal

function init()
  deal = wrk.format("POST", "/games")
end

function request()
  return table.remove(moves) or deal
end

function response(status, headers, body)
  local id, state = body:match('^{"id":"([^"]+)","version":%d+,"status":"([%a_]+)"')
  if not id or state == "finished" then return end
  local total = tonumber(body:match('"total":(%d+)'))
  local action, choice = total < 17 and "hit" or "stand", nil
  if state == "choosing_ace" then
    action, choice = "choose-ace", total <= 10 and '{"value":11}' or '{"value":1}'
  end
  local path = "/games/" .. id .. "/" .. action
  table.insert(moves, wrk.format("POST", path, { ["If-Match"] = headers["etag"] }, choice))
end

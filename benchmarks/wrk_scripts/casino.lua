-- Whole casino games, played as tables.lua plays its rounds.
local moves = {}
local deal

function init()
  deal = wrk.format("POST", "/games", {}, '{"preset":"casino"}')
end

function request()
  return table.remove(moves) or deal
end

function response(status, headers, body)
  local id, state = body:match('^{"id":"([^"]+)","version":%d+,"status":"([%a_]+)"')
  if not id or state == "finished" then return end
  local action = tonumber(body:match('"total":(%d+)')) < 17 and "hit" or "stand"
  if state == "offering_insurance" then action = "decline-insurance" end
  local path = "/games/" .. id .. "/" .. action
  table.insert(moves, wrk.format("POST", path, { ["If-Match"] = headers["etag"] }))
end

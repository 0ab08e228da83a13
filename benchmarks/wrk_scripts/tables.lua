-- Rounds at casino tables, an action per request. The arguments are every player's id, table by
-- table and in seat order. Each reply queues its table's next action, so there must be more tables
-- than connections.
local players, queue = {}, {}

local function act(player, version, action, body)
  local path = "/players/" .. player .. "/" .. action
  table.insert(queue, wrk.format("POST", path, { ["If-Match"] = '"' .. version .. '"' }, body))
end

function init(ids)
  for _, id in ipairs(ids) do
    local table_id = id:match("^[^.]+")
    if not players[table_id] then
      players[table_id] = {}
      act(id, 0, "bet", '{"amount":10}')
    end
    table.insert(players[table_id], id)
  end
end

function request()
  return table.remove(queue, 1)
end

function response(status, headers, body)
  local table_id, state, after = body:match('"table":{"id":"([^"]+)","version":%d+,"status":"([%a_]+)"()')
  local seat, version = body:match('{"seat":(%d)[^{}]-"version":(%d+),"actions":%["', after)
  local player = players[table_id][tonumber(seat)]
  if state == "betting" then return act(player, version, "bet", '{"amount":10}') end
  if state == "offering_insurance" then return act(player, version, "decline-insurance") end
  local box = body:find('{"seat":' .. seat .. ',"name":null,"bet"', after, true)
  act(player, version, tonumber(body:match('"total":(%d+)', box)) < 17 and "hit" or "stand")
end

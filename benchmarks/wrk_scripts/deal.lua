-- Deals games with the body args[1], and writes the ids of those that can hit to the file args[2].
local deal, ids

function init(args)
  deal, ids = wrk.format("POST", "/games", {}, args[1]), io.open(args[2], "w")
  ids:setvbuf("line")
end

function request()
  return deal
end

function response(status, headers, body)
  local id = body:match('^{"id":"([^"]+)","version":0,"status":"playing"')
  if id then ids:write(id, "\n") end
end

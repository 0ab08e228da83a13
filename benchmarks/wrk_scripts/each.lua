-- Sends the method args[1] and the action args[2] to each game in the file args[3], in turn.
local requests, sent = {}, 0

function init(args)
  for id in io.lines(args[3]) do
    table.insert(requests, wrk.format(args[1], "/games/" .. id .. "/" .. args[2]))
  end
end

function request()
  sent = sent + 1
  return requests[sent % #requests + 1]
end

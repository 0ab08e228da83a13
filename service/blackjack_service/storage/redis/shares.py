"""The Lua that gives each address a share of Redis's memory, so that one cannot lock others out.

An owner's ledger is a Redis hash. Each field is a minute, and its value is the bytes of the owner's
records that expire in that minute. Each write updates the ledger in the same script, so a move
needs no further round trip.
"""

PREFIX = "blackjack:share:"

_BYTES_PER_KEY = 150  # what Redis needs beside a record: its key, expiry and hash table entries

# Call `charge` with -1 before the record in KEYS[1] changes, and with 1 afterwards. `log` is the
# key of a table's log, whose size is estimated from its last entry.
CHARGE = f"""
local function charge(owner, sign, log)
    if owner == '' then return end
    local bytes = redis.call('STRLEN', KEYS[1]) + {_BYTES_PER_KEY}
    if log then
        bytes = bytes + redis.call('LLEN', log) * #(redis.call('LINDEX', log, -1) or '')
    end
    local ledger, minute = '{PREFIX}' .. owner, math.ceil(redis.call('EXPIRETIME', KEYS[1]) / 60)
    local total = redis.call('HINCRBY', ledger, minute, sign * bytes)
    if total <= 0 then
        redis.call('HDEL', ledger, minute)
    elseif total == bytes and redis.call('EXPIRETIME', ledger) < minute * 60 then
        redis.call('EXPIREAT', ledger, minute * 60)
    end
end
"""

# Deletes a ledger's past minutes, once it has twice as many fields as the TTL has minutes.
TIDY = f"""
local function tidy(owner, ttl)
    local ledger = '{PREFIX}' .. owner
    if redis.call('HLEN', ledger) < 2 * (ttl / 60 + 1) then return end
    local now = redis.call('TIME')[1] / 60
    for _, minute in ipairs(redis.call('HKEYS', ledger)) do
        if tonumber(minute) <= now then redis.call('HDEL', ledger, minute) end
    end
end
"""

# An owner may hold three bytes for each byte that is still free. That is three quarters of what
# others have left, so there is room for the next owner too. With an eviction policy, Redis is
# normally full, so the share is three quarters of `maxmemory`. `memory` is the reply to INFO.
OVER_SHARE = f"""
local function over_share(owner, memory, added)
    local function figure(name) return tonumber(string.match(memory, name .. ':(%d+)')) or 0 end
    local most, used = figure('maxmemory'), figure('used_memory') - figure('not_counted_for_evict')
    if most == 0 then return false end
    local evicts = not string.find(memory, 'policy:noeviction', 1, true)
    local share = evicts and 0.75 * most or 3 * (most - used)
    if used + added <= share then return false end  -- nobody holds more than is used
    local held, now = 0, redis.call('TIME')[1] / 60
    local minutes = redis.call('HGETALL', '{PREFIX}' .. owner)
    for at = 1, #minutes, 2 do
        if tonumber(minutes[at]) > now then held = held + minutes[at + 1] end
    end
    return held > 0 and held + added > share
end
"""

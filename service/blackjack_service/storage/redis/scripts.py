"""The Lua scripts that make each write atomic, and safe to repeat when its reply was lost.

The `allow-oom` flag lets games in play be saved while a full Redis refuses new ones.
"""

from blackjack_service.storage.records.envelope import LONGEST_HEADER
from blackjack_service.storage.redis import shares
from blackjack_service.storage.tables import SHOES_KEPT

_WRITING = "#!lua flags=allow-oom"
_READING = "#!lua flags=no-writes"

_READ_HEADER = f"""
local start = redis.call('GETRANGE', KEYS[1], 0, {LONGEST_HEADER})
local tokens, owner = string.match(start, '^%S+ %S+ (%S+) ?(%w*)\\n')
tokens, owner = tokens or '', owner or ''
"""

# ADD, REPLACE and REPLACE_TABLE take the same two ARGV first: the record, and its seconds to live.
# For ADD and REPLACE, an empty record means that it is staged under KEYS[2].
_PUT = """
local function put()
    if ARGV[1] ~= '' then return redis.call('SET', KEYS[1], ARGV[1], 'EX', ARGV[2]) end
    redis.call('RENAME', KEYS[2], KEYS[1])
    redis.call('EXPIRE', KEYS[1], ARGV[2])
end
"""


def _then_unstage(script: str) -> str:
    """Wrap a script so that it deletes the staged record, whatever the outcome."""
    return f"""
local function write() {script} end
local outcome = write()
if ARGV[1] == '' then redis.call('DEL', KEYS[2]) end
return outcome
"""


# ARGV[3] is the owner. This script lacks `allow-oom`, so a full Redis refuses it at its first
# write. A retry that finds the record leaves it alone, since a move may have been made in between.
ADD = f"{_PUT}{shares.CHARGE}{shares.OVER_SHARE}{shares.TIDY}" + _then_unstage("""
if redis.call('EXISTS', KEYS[1]) == 1 then return 'added' end
local owner, memory = ARGV[3], redis.pcall('INFO', 'memory')
local size = ARGV[1] == '' and redis.call('STRLEN', KEYS[2]) or #ARGV[1]
if not memory.err and over_share(owner, memory, size) then return 'over share' end
put()
charge(owner, 1)
tidy(owner, ARGV[2])
return memory.err and 'added without a share' or 'added'
""")

# The check in compare-and-set. ARGV[3] is this write's token, and ARGV[4] the token of the write
# that the caller loaded. A write that finds its own token is a retry of one that was saved. The
# script returns 1 if saved, and 0 if another write came first. It returns -1 if so many other
# writes have followed that the header no longer shows whether this one was saved.
_COMPARE = f"""{_READ_HEADER}
if string.find(tokens, ARGV[3], 1, true) then return 1 end
local last = string.find(tokens, ARGV[4], 1, true)
if last ~= 1 then return (last or tokens == '') and 0 or -1 end
"""

REPLACE = f"{_WRITING}{_PUT}{shares.CHARGE}" + _then_unstage(f"""{_COMPARE}
charge(owner, -1)
put()
charge(owner, 1)
return 1
""")

# KEYS[2] is the log. ARGV[5] onwards are new log entries, each prefixed with its shoe's number. If
# ARGV[2] is 0, the expiry stays as it is. A damaged log stops the script before its first write. If
# the Redis user may not publish, the save still succeeds, and only the wake-up is lost.
REPLACE_TABLE = f"""{_WRITING}{shares.CHARGE}{_COMPARE}
charge(owner, -1, KEYS[2])
local function shoe(entry) return tonumber(string.match(entry, '^%d+')) or 0 end
for at = 5, #ARGV do
    redis.call('RPUSH', KEYS[2], ARGV[at])
    while shoe(redis.call('LINDEX', KEYS[2], 0)) <= shoe(ARGV[at]) - {SHOES_KEPT} do
        redis.call('LPOP', KEYS[2])
    end
end
if ARGV[2] == '0' then
    redis.call('SET', KEYS[1], ARGV[1], 'KEEPTTL')
else
    redis.call('SET', KEYS[1], ARGV[1], 'EX', ARGV[2])
end
redis.call('PEXPIREAT', KEYS[2], redis.call('PEXPIRETIME', KEYS[1]))
charge(owner, 1, KEYS[2])
redis.pcall('PUBLISH', KEYS[1], '')
return 1
"""

# A script, because a transaction would be refused while Redis is full.
LOAD_WITH_LOG = f"""{_READING}
return {{redis.call('GET', KEYS[1]) or '', redis.call('LRANGE', KEYS[2], 0, -1)}}
"""

# ARGV[1] is optional. If it is given and is not the token of the record's latest write, nothing is
# deleted and the script returns -1.
DELETE = f"""{_WRITING}{shares.CHARGE}
if redis.call('TYPE', KEYS[1]).ok == 'string' then
    {_READ_HEADER}
    if ARGV[1] and string.sub(tokens, 1, #ARGV[1]) ~= ARGV[1] then return -1 end
    charge(owner, -1)
end
return redis.call('DEL', KEYS[1])
"""

# Writes nothing, but fails wherever a save would: on a replica, on a cluster, after a disk failure,
# and for a user who may not read and write keys like these.
PROBE = f"""{_WRITING},no-cluster
for _, key in ipairs(KEYS) do
    local commands = {{ {{'GET', key}}, {{'GETRANGE', key, '0', '0'}}, {{'SET', key, ''}} }}
    for _, command in ipairs(commands) do
        if not redis.acl_check_cmd(unpack(command)) then
            return redis.error_reply('NOPERM ' .. command[1])
        end
    end
end
return 1
"""

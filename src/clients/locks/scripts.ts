/** The Lua that the locks send. ARGV[1] is always the caller, and ARGV[2] the lease. */
export const SCRIPTS: Readonly<Record<string, string>> = {
  unlock: `if redis.call('GET', KEYS[1]) ~= ARGV[1] then return 0 end
return redis.call('DEL', KEYS[1])`,

  renew: `if redis.call('GET', KEYS[1]) ~= ARGV[1] then return 0 end
return redis.call('PEXPIRE', KEYS[1], ARGV[2])`,

  enter: `if redis.call('EXISTS', KEYS[1]) == 1
  and redis.call('HEXISTS', KEYS[1], ARGV[1]) == 0 then return 0 end
redis.call('HINCRBY', KEYS[1], ARGV[1], 1)
return redis.call('PEXPIRE', KEYS[1], ARGV[2])`,

  leave: `if redis.call('HEXISTS', KEYS[1], ARGV[1]) == 0 then return 0 end
if redis.call('HINCRBY', KEYS[1], ARGV[1], -1) == 0 then
  redis.call('DEL', KEYS[1])
end
return 1`,

  readLock: `if redis.call('EXISTS', KEYS[2]) == 1
  or redis.call('HVALS', KEYS[1])[1] == 'write' then return 0 end
redis.call('HSET', KEYS[1], ARGV[1], 'read')
return redis.call('PEXPIRE', KEYS[1], ARGV[2])`,

  writeLock: `if redis.call('EXISTS', KEYS[1]) == 1 then
  -- Hold new readers back, or they could starve the writer.
  if redis.call('HVALS', KEYS[1])[1] == 'read' then
    redis.call('SET', KEYS[2], ARGV[1], 'PX', ARGV[2])
  end
  return 0
end
redis.call('DEL', KEYS[2])
redis.call('HSET', KEYS[1], ARGV[1], 'write')
return redis.call('PEXPIRE', KEYS[1], ARGV[2])`,

  takeTurn: `local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
if redis.call('HSET', KEYS[3], ARGV[1], now) == 1 then
  redis.call('RPUSH', KEYS[2], ARGV[1])
end
-- One that has not asked for a whole lease loses its place.
local first = redis.call('LINDEX', KEYS[2], 0)
while now - redis.call('HGET', KEYS[3], first) > tonumber(ARGV[2]) do
  redis.call('HDEL', KEYS[3], redis.call('LPOP', KEYS[2]))
  first = redis.call('LINDEX', KEYS[2], 0)
end
if first ~= ARGV[1] or not
  redis.call('SET', KEYS[1], first, 'NX', 'PX', ARGV[2]) then return 0 end
return redis.call('HDEL', KEYS[3], redis.call('LPOP', KEYS[2]))`,
};

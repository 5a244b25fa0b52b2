#!lua flags=allow-oom
-- Forgets the counts of the series in ARGV.
redis.call('HDEL', KEYS[1] .. ':tally', unpack(ARGV))
return redis.call('ZREM', KEYS[1] .. ':latest', unpack(ARGV))

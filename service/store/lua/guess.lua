#!lua
-- Admit, load and commit in one trip, for a commit that was worked out from a guess at the load.
-- ARGV: the guess (the record, the subscriptions, and a span of time); then, for each of the three
-- scripts, its counts of keys and of arguments, and its arguments. KEYS: theirs, in that order.
-- Returns 1 if the commit is made; or else what load and admit returned.
local key, at = 0, 5
local function next_call()
  local keys, arguments = {}, {}
  for place = 1, tonumber(ARGV[at]) do
    keys[place] = KEYS[key + place]
  end
  for place = 1, tonumber(ARGV[at + 1]) do
    arguments[place] = ARGV[at + 1 + place]
  end
  key, at = key + #keys, at + 2 + #arguments
  return keys, arguments
end

local verdict = admit(next_call())
local loaded = load(next_call())
local keys, arguments = next_call()
local now, _, _, record, receipt, subscriptions = unpack(loaded)
local right = verdict == 0
  and record == ARGV[1]
  and not receipt
  and (subscriptions or '') == ARGV[2]
  and now >= tonumber(ARGV[3])
  and now < tonumber(ARGV[4])
if right and commit(keys, arguments) == 1 then
  return 1
end
-- Sent twice, a right guess looks wrong the second time. It is known as a commit is, by its id.
if redis.call('LINDEX', keys[1], arguments[1]) == arguments[2] then
  return 1
end
return {loaded, verdict}

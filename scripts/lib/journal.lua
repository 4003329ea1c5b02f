-- Appends a call's one entry, and only then writes what the call changed.

--use campaign records

-- The version of the rules and of the records' layout.
local FORMAT = '1'

-- Entries that may wait for the ledger before the campaign takes no more.
local MAX_UNCOMMITTED = 256

local journal = { seq = tonumber(state.seq), draws = tonumber(state.draws) }

local committed = tonumber(state.committed)
if ARGV[3] == state.epoch then committed = math.max(committed, tonumber(ARGV[4])) end
if committed > journal.seq then abort('behind the ledger') end

local entry = {}

-- payload lists the fields and values that are particular to the kind.
function journal.append(kind, payload)
  if journal.seq - committed >= MAX_UNCOMMITTED then abort('too far ahead of the ledger') end
  for _, hash in pairs(hashes) do
    if hash.writes[1] then records.check(hash) end
  end

  local id, seq, at, draws = ARGV[2], tostring(journal.seq + 1), tostring(now), tostring(journal.draws)
  local stock_now = changed.stock and cjson.encode(stock) or ''
  entry = {
    'format', FORMAT, 'kind', kind, 'epoch', state.epoch, 'seq', seq, 'id', id, 'prev', state.head,
    'at', at, 'draws', draws, 'stock', stock_now, 'records', records.pack(), unpack(payload),
  }
  redis.call('XADD', keys.journal, 'MINID', committed + 1, seq, unpack(entry))

  local updates = { 'seq', seq, 'head', id, 'clock', at, 'draws', draws, 'committed', committed }
  if changed.stock then
    updates[#updates + 1] = 'stock'
    updates[#updates + 1] = stock_now
  end
  records.flush(id, now, updates)
  redis.call('HSET', keys.state, unpack(updates))
  state.seq, state.head = seq, id
end

-- Wraps a result with the position that the ledger must reach before it is
-- believed, and with the entry, so that the caller need not read it back.
function journal.receipt(result)
  return { state.epoch, state.seq, state.head, entry, result }
end

-- Appends a call's one entry, and only then writes what the call changed.

--use stock records

-- The version of the rules and of the records' layout.
local FORMAT = 1

-- Entries that may wait for the ledger before the campaign takes no more.
local MAX_UNCOMMITTED = 256

local journal = { seq = tonumber(state.seq), draws = tonumber(state.draws) }

local committed = tonumber(state.committed)
if ARGV[3] == state.epoch then committed = math.max(committed, tonumber(ARGV[4])) end
if committed > journal.seq then abort('behind the ledger') end

local entry = ''

-- details lists what is particular to the kind. store/cache/entry.go reads the entry.
function journal.append(kind, details)
  if journal.seq - committed >= MAX_UNCOMMITTED then abort('too far ahead of the ledger') end
  for _, hash in pairs(hashes) do
    if hash.writes[1] then records.check(hash) end
  end

  local id, seq, stock = ARGV[2], digits(journal.seq + 1), stock_changed and pack_stock() or ''
  entry = cmsgpack.pack({
    FORMAT, kind, state.epoch, seq, id, state.head, now, journal.draws, stock, details,
    hashes.players.writes, hashes.retries.writes, hashes.facts.writes,
  })
  redis.call('XADD', keys.journal, 'MINID', digits(committed + 1), seq, 'prev', state.head, 'id', id, 'entry', entry)

  local updates = {
    'seq', seq, 'head', id, 'clock', digits(now), 'draws', digits(journal.draws), 'committed', digits(committed),
  }
  if stock_changed then
    updates[#updates + 1] = 'stock'
    updates[#updates + 1] = stock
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

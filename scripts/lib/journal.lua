-- Appends a call's one entry, and only then writes what the call changed.

local campaign = require('campaign')
local keys = require('keys')
local records = require('records')
local server = require('server')
local state = require('state')
local stock = require('stock')

-- Entries that may wait for the ledger before the campaign takes no more.
local MAX_UNCOMMITTED = 256

local seq, head, entry = state.seq, state.head, ''

local committed = tonumber(state.committed)
if ARGV[3] == state.epoch then committed = math.max(committed, tonumber(ARGV[4])) end
if committed > tonumber(seq) then server.fail('COLD', 'behind the ledger') end

-- details lists what is particular to the kind, and spent is the number of draws, if any.
-- store/cache/entry.go reads the entry.
local function append(kind, details, spent)
  if seq - committed >= MAX_UNCOMMITTED then server.fail('COLD', 'too far ahead of the ledger') end

  local digits, previous, now = server.digits, head, campaign.now
  local draws, packed_stock, summary = state.draws + (spent or 0), stock.to_store()
  seq, head = digits(seq + 1), ARGV[2]
  entry = cmsgpack.pack({
    campaign.rules_version, kind, state.epoch, seq, head, previous, now, draws, packed_stock or '', details,
    records.players.writes, records.retries.writes, records.grants_and_codes.writes,
  })
  redis.call('XADD', keys.journal, 'MINID', digits(committed + 1), seq, 'prev', previous, 'id', head, 'entry', entry)

  local updates = {
    'seq', seq, 'head', head, 'clock', digits(now), 'draws', digits(draws), 'committed', digits(committed),
  }
  if summary then server.add_field(updates, 'summary', summary) end
  if packed_stock then server.add_field(updates, 'stock', packed_stock) end
  records.flush(head, now, updates)
  redis.call('HSET', keys.state, unpack(updates))
end

-- Wraps a result with the position that the ledger must reach before it is
-- believed, and with the entry, so that the caller need not read it back.
local function receipt(result)
  return { state.epoch, seq, head, entry, result }
end

return { append = append, receipt = receipt }

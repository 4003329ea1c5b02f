-- Fills free buffers. Moments that are late, repeated or from another schedule are dropped.
--
-- args[1]   the epoch that the moments were made for
-- args[2…]  per buffer: the prize's slot, the generation, the position of the first moment, the packed moments
-- Returns 1.

local buffers = require('buffers')
local campaign = require('campaign')
local fields = require('fields')
local keys = require('keys')
local records = require('records')
local server = require('server')
local state = require('state')
local stock = require('stock')

local args, mark = campaign.args, ARGV[2]
if args[1] ~= state.epoch then return 1 end

local _, slots = stock.open()
local writes = { fields.MARK, mark }
for i = 2, #args, 4 do
  local prize, generation, first = slots[tonumber(args[i])], tonumber(args[i + 1]), tonumber(args[i + 2])
  if prize and prize.generation == generation and buffers.needs_refill(prize) and prize.standby_end == first then
    buffers.fill(prize, args[i + 3], writes)
    stock.touch()
  end
end
local packed_stock, summary = stock.to_store()
if packed_stock then
  records.check(records.buffers)
  server.call_in_parts('HSET', keys.buffers, writes)
  redis.call('HSET', keys.state, 'stock', packed_stock, 'summary', summary, records.buffers.mark, mark)
end
return 1

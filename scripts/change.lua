-- Makes the next version of a campaign: new rules and moves of stock, at once or not at all.
--
-- args[1]  the change (JSON), passed on to the ledger; its version, action and moves are read here
-- args[2]  the new rules (JSON)
-- args[3]  only in a dry run, which objects as usual, follows any version and writes nothing
-- Returns a receipt for the objections, each as reason, prize and count; none if it was made.

--use journal buffers

local change, new_rules = cjson.decode(args[1]), cjson.decode(args[2])
local dry_run, objections = args[3], {}

local function object(reason, prize, count)
  objections[#objections + 1] = { reason, prize or '', count or 0 }
end

if change.version ~= state.version + 1 and not dry_run then
  object('stale')
  return journal.receipt(objections)
end

local allowed_after_end = { expire = true, delete = true, withdraw = true }
if has_ended() and not allowed_after_end[change.action] then object('ended') end
if change.action == 'expire' and not has_ended() then object('not_over') end
if journal.draws > 0 then
  if change.action == 'delete' then object('drawn', nil, journal.draws) end
  if change.action == 'list' then object('list_fixed') end
  if new_rules.mode ~= rules.mode then object('mode') end
  if new_rules.starts > now or new_rules.waiting then object('started') end
end

local stock_by_id, unsettled = {}, {}
for _, held in ipairs(stock) do
  stock_by_id[held.id] = held
end

local function add_prize(id)
  stock[#stock + 1] = {
    id = id, total = 0, awarded = 0, issued = 0, last_won = 0, won_that_day = 0,
    generation = 0, count = 0, carried = 0, from = 0,
  }
  return stock[#stock]
end

for _, move in ipairs(change.moves or {}) do
  local held = stock_by_id[move.prize] or add_prize(move.prize)
  local before = remaining(held)
  held.total = (move.total or held.total) + (move.add or 0)
  held.awarded = held.awarded - (move.restock or 0)
  if move.withdraw then
    held.withdrawn_in = change.version
    held.total = held.total - math.max(0, move.withdraw.last - math.max(move.withdraw.first - 1, held.issued))
  end

  if move.only_unawarded and held.issued > 0 then
    object('awarded', held.id, held.issued)
  elseif held.total < held.awarded then
    object('below_awarded', held.id, held.awarded)
  end
  if move.respread or remaining(held) ~= before then unsettled[held] = move.carried or 0 end
  changed.stock = true
end
if objections[1] or dry_run then return journal.receipt(objections) end

-- Starts a new schedule for the prize's remaining units, over the time that is left.
local function respread(held, carried)
  local prize = new_rules.prizes[held.id]
  local has_tokens = prize and not prize.consolation and new_rules.mode ~= 'weighted'
  held.generation, held.from = held.generation + 1, math.max(now, new_rules.starts)
  held.count = has_tokens and remaining(held) or 0
  held.carried = math.min(carried, held.count)
  buffers.empty(held)
end

-- In first_come a new unit may land anywhere, so every prize is shuffled with it.
local shuffle = new_rules.mode == 'first_come' and next(unsettled) ~= nil
for _, held in ipairs(stock) do
  if unsettled[held] or shuffle then respread(held, unsettled[held] or 0) end
end

journal.append('change', { 'change', args[1] })
redis.call('HSET', keys.state, 'version', change.version, 'rules', args[2])
redis.call('HSET', keys.facts, LAST_CHANGE, args[1])
buffers.flush()
return journal.receipt(objections)

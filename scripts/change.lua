-- Makes the next version of a campaign: new rules and moves of stock, at once or not at all.
--
-- args[1]  the change (JSON), passed on to the ledger; its version, action and moves are read here
-- args[2]  the new rules, and then those of the prizes (MessagePack)
-- args[3]  a pick's winners, encrypted, and passed on to the ledger unread; or empty
-- args[4]  only in a dry run, which objects as usual, follows any version and writes nothing
-- Returns a receipt for the objections, each as reason, prize and count; none if it was made.

local campaign = require('campaign')
local fields = require('fields')
local journal = require('journal')
local keys = require('keys')
local state = require('state')
local stock = require('stock')

-- A removed prize keeps its slot. Every call unpacks them all, and a slot's number is packed in two bytes.
local MAX_SLOTS = 5000

local args, now, draws = campaign.args, campaign.now, tonumber(state.draws)
local _, slots = stock.open()
local change, new_rules, new_prizes = cjson.decode(args[1]), cmsgpack.unpack(args[2])
local winners, dry_run, objections = args[3] ~= '' and args[3] or nil, args[4], {}

local function object(reason, prize, count)
  objections[#objections + 1] = { reason, prize or '', count or 0 }
end

if not dry_run and change.version ~= redis.call('HGET', keys.state, 'version') + 1 then
  object('stale')
  return journal.receipt(objections)
end

local allowed_after_end = { expire = true, delete = true, withdraw = true, freeze = true, pick = true, promote = true }
if campaign.has_ended(now) and not allowed_after_end[change.action] then object('ended') end
if change.action == 'expire' and not campaign.has_ended(now) then object('not_over') end
if draws > 0 then
  if change.action == 'delete' then object('drawn', nil, draws) end
  if change.action == 'list' then object('list_fixed') end
  if new_rules.mode ~= campaign.rules.mode then object('mode') end
  if (new_rules.starts > now or new_rules.waiting) and not campaign.rules.ended then object('started') end
end

local function remaining(prize)
  return prize.total - prize.awarded
end

-- to_respread holds, by prize, how many units of its new schedule are due at once.
local by_id, to_respread = {}, {}
for _, prize in ipairs(slots) do
  by_id[prize.id] = prize
end

local function add_prize(id)
  slots[#slots + 1] = {
    id = id, total = 0, awarded = 0, issued = 0, last_won = 0, won_that_day = 0, withdrawn_in = 0,
    generation = 0, count = 0, carried = 0, from = 0, active = 0, active_end = 0, standby_end = 0, due = 0,
  }
  return slots[#slots]
end

-- Each unit that a pick awards has a draw of its own.
local picked = 0
for _, move in ipairs(change.moves or {}) do
  local prize = by_id[move.prize] or add_prize(move.prize)
  local before = remaining(prize)
  prize.total = (move.total or prize.total) + (move.add or 0)
  local award = move.award or 0
  prize.awarded = prize.awarded - (move.restock or 0) + award
  prize.issued, picked = prize.issued + award, picked + award
  if move.withdraw then
    prize.withdrawn_in = change.version
    prize.total = prize.total - math.max(0, move.withdraw.last - math.max(move.withdraw.first - 1, prize.issued))
  end

  if move.only_unawarded and prize.issued > 0 then
    object('awarded', prize.id, prize.issued)
  elseif prize.total < prize.awarded then
    object('below_awarded', prize.id, prize.awarded)
  end
  if move.respread or remaining(prize) ~= before then to_respread[prize] = move.carried or 0 end
  stock.touch()
end
if #slots > MAX_SLOTS then object('no_slot', nil, MAX_SLOTS) end
if objections[1] or dry_run then return journal.receipt(objections) end

-- Starts a new schedule for the prize's remaining units, over the time that is left, with both buffers empty.
local function respread(prize, carried)
  local offered = new_prizes[prize.id]
  local scheduled = new_rules.mode == 'moments' or new_rules.mode == 'first_come'
  local has_moments = scheduled and offered and not offered.consolation
  prize.generation, prize.from = prize.generation + 1, math.max(now, new_rules.starts)
  prize.count = has_moments and remaining(prize) or 0
  prize.carried = math.min(carried, prize.count)
  prize.active_end, prize.standby_end = 0, 0
end

-- In first_come a new unit may land anywhere, so every prize is shuffled with it.
local shuffle = new_rules.mode == 'first_come' and next(to_respread) ~= nil
for _, prize in ipairs(slots) do
  if to_respread[prize] or shuffle then respread(prize, to_respread[prize] or 0) end
end

journal.append('change', { args[1], winners }, picked)
redis.call('HSET', keys.state, 'version', change.version, 'rules', args[2])
redis.call('HSET', keys.grants_and_codes, fields.LAST_CHANGE, args[1])
return journal.receipt(objections)

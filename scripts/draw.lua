-- Runs a batch of draws. These are the rules of the game.
--
-- args[1]  the batch's players, as digests, each once
-- args[2]  per request: its player and its level, as indexes of two bytes, and its count
-- args[3]  each request's idempotency key, as a digest
-- args[4]  the levels that they name, one a line
-- args[5]  the players' ids, one a line, passed on to the ledger unread
-- args[6]  each request's entry code, or empty if none has one
-- args[7]  only in a rerun: each request's own time, all in the call's day
-- Returns a receipt for: the draws and wins left after each request, as doubles; the
-- requests that spent nothing; and 1 if a buffer wants a refill. The entry tells the rest.

--use journal lists blocked retries limits eligibility wheel tokens entry_codes awards

local DIGEST, DIGEST_SIZE, REQUEST_SIZE, TIME, TIME_SIZE = 'c12', 12, 5, '>I6', 6
-- A summary is the count of draws made, plus this if any of them won.
local WON_SOMETHING = 128

local weighted, timed = rules.mode == 'weighted', rules.mode == 'moments'
local needs_code, has_pity, has_consolation = rules.entry_codes, rules.has_pity, rules.has_consolation

local function why_closed()
  return has_ended() and 'ended'
    or rules.paused and 'paused'
    or (rules.waiting or now < rules.starts) and 'not_started'
end

local function stops_at_sell_out()
  return not rules.lose_after_sell_out and is_sold_out()
end

local function by_pity(level)
  for _, prize in ipairs(prizes) do
    if prize.rules.pity and is_owed(prize, level) then
      return weighted and prize or tokens.pop(rawequal, prize)
    end
  end
end

local function by_chance(level, number)
  if level.win_rate < CERTAIN and not roll_rate(number, CERTAIN, CERTAIN - level.win_rate) then return end
  if weighted then
    local prize = wheel.spin(number)
    return prize and may_win(prize, level) and prize
  end
  local prize = tokens.pop(may_win, level)
  if prize and timed and prize.due > now then return tokens.push_back(prize) end
  return prize
end

local digests = unpack_each(DIGEST, #args[1] / DIGEST_SIZE, args[1])
local requests, request_count, rerun_times, levels = args[2], #args[2] / REQUEST_SIZE, args[7], {}
local request_keys = unpack_each(KEY, request_count, args[3])
for name in string.gmatch(args[4] .. '\n', '(.-)\n') do
  levels[#levels + 1] = limits.level(name) or false
end
local stored = records.read(hashes.players, digests)
if blocked_set_is_stale() then abort('stale blocked_mark') end
local blocked = state.blocked_mark and redis.call('SMISMEMBER', keys.blocked, unpack(digests))
if weighted then wheel.arrange() else tokens.line_up() end

local closed, sold_out = why_closed(), stops_at_sell_out()
-- Once a request waits for tokens, so do those behind it: none is overtaken.
local waiting = false
-- The number of the campaign's last draw.
local number = journal.draws
local left = list_of_size(2 * request_count)
-- Digests and new records, with room for a mark. A player who draws again keeps their place.
local writes, written, place_of = list_of_size(2 * #digests + 2), 0, list_of_size(#digests)

-- Per request that spent nothing: its index, why, and then a replay's first draw and summary, or when to try again.
local unspent = {}
local function pass_over(i, reason, when, summary)
  local last = #unspent
  unspent[last + 1], unspent[last + 2], unspent[last + 3], unspent[last + 4] = i, reason, when or 0, summary or 0
end

local byte = string.byte
for i = 1, request_count do
  local who_high, who_low, level_high, level_low, count = byte(requests, (i - 1) * REQUEST_SIZE + 1, i * REQUEST_SIZE)
  local who, level, key = who_high * 256 + who_low, levels[level_high * 256 + level_low], request_keys[i]
  if rerun_times and not waiting then
    now = math.max(now, (unpack_bytes(TIME, rerun_times, (i - 1) * TIME_SIZE + 1)))
    closed = why_closed()
  end
  open_player(digests[who], stored[who])
  local draws_left, wins_left, free_draws = allowance(level)
  local first, summary = recall(key)

  -- Every refusal and every wait is decided before a roll, so that none can buy a second one.
  if first then
    pass_over(i, 'replayed', first, summary)
  elseif waiting then
    pass_over(i, 'wait')
  elseif closed then
    pass_over(i, closed, closed == 'not_started' and now < rules.starts and rules.starts)
  elseif blocked and blocked[who] == 1 then
    pass_over(i, 'blocked')
  elseif not level then
    pass_over(i, 'level_not_allowed')
  elseif sold_out then
    pass_over(i, 'sold_out')
  elseif draws_left < count then
    pass_over(i, 'draw_limit', limits.next_draw(level, count))
  elseif wins_left == 0 then
    pass_over(i, 'win_limit', limits.next_draw(level, count))
  elseif now < player_last_draw + level.cooldown and player_draws > 0 then
    pass_over(i, 'cooldown', limits.next_draw(level, count))
  elseif needs_code and not entry_codes.accept(args[6], i) then
    pass_over(i, entry_codes.refusal())
  elseif covered < count and not tokens.cover(count) then
    waiting = true
    pass_over(i, 'wait')
  else
    local made, won = 0, 0
    repeat
      number, made, player_draws = number + 1, made + 1, player_draws + 1
      if made > free_draws then player_granted, player_granted_spent = player_granted - 1, player_granted_spent + 1 end

      local prize = wins_left > 0 and level.win_rate > 0
        and (has_pity and by_pity(level)
          or now >= nothing_due_before and number >= all_miss_before and by_chance(level, number))
        or has_consolation and by_consolation(level)
      if prize then
        awards.give(prize, number)
        won = WON_SOMETHING
        if not prize.rules.consolation then
          player_wins, wins_left = player_wins + 1, wins_left - 1
          if weighted then wheel.update(prize) else tokens.replace(prize) end
          sold_out = remaining(prize) == 0 and stops_at_sell_out()
        end
      end
    until made == count or sold_out

    if needs_code then entry_codes.spend() end
    if #player_keys >= MAX_KEPT then spill() end
    player_last_draw, draws_left = now, draws_left - made
    local record = pack_player(not rerun_times and key, number - made + 1, made + won)
    local place = place_of[who] or written + 2
    if place > written then written, place_of[who], writes[place - 1] = place, place, player_digest end
    stored[who], writes[place] = record, record
  end
  left[2 * i - 1], left[2 * i] = draws_left, wins_left
end

if number > journal.draws then
  local spent = number - journal.draws
  journal.draws, hashes.players.writes = number, writes
  journal.append('draws', { spent, args[1], requests, args[4], args[5], unspent, awards.prizes, awards.units })
end
entry_codes.flush()
return journal.receipt({ pack('<' .. ('d'):rep(#left), unpack(left)), unspent, tokens.need_refill() and 1 or 0 })

-- Runs a batch of draws. These are the rules of the game.
--
-- args[1]  the requests' players, as digests, and then the rest of each, packed as REQUEST
-- args[2]  the levels that they name, one a line
-- args[3]  the players' ids, one a line, passed on to the ledger unread
-- args[4]  a digest of each request's entry code, or empty if none has one
-- args[5]  only in a rerun: each request's own time, all in the call's day
-- Returns a receipt for: the answers, packed as ANSWER; the refusals, as request,
-- code and time of the next chance; and 1 if a buffer wants a refill.

--use journal retries limits eligibility wheel tokens entry_codes awards

-- idempotency key, level, count, status of the entry code
local REQUEST, REQUEST_SIZE, DIGEST, DIGEST_SIZE = '>c8HBB', 12, 'c12', 12
-- request, 1 if replayed, first draw's number, summary, draws left, wins left
local ANSWER, ANSWER_FIELDS = '>HBI6BI4I4', 6
-- A summary is the count of draws made, plus this if any of them won.
local WON_SOMETHING = 128
local TIME, TIME_SIZE = '>I6', 6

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

local closed, sold_out = why_closed(), stops_at_sell_out()
-- Once a request waits for tokens, so do those behind it: none is overtaken.
local waiting = false
-- The number of the campaign's last draw.
local number = journal.draws
-- What the open player may still do, and how many of those draws are not granted ones.
local draws_left, wins_left, free_draws

-- Every refusal and every wait is decided before a roll, so that none can buy a second one.
local function refusal(level, count, blocked, code_status, code)
  if waiting then return 'wait' end
  if closed then return closed, closed == 'not_started' and now < rules.starts and rules.starts end
  if blocked then return 'blocked' end
  if not level then return 'level_not_allowed' end
  if sold_out then return 'sold_out' end
  if draws_left < count then return 'draw_limit', limits.next_draw(level, count) end
  if wins_left == 0 then return 'win_limit', limits.next_draw(level, count) end
  if now < player_last_draw + level.cooldown and player_draws > 0 then
    return 'cooldown', limits.next_draw(level, count)
  end
  if code then
    local reason, retry_at = entry_codes.refusal(code_status, code)
    if reason then return reason, retry_at end
  end
  waiting = not weighted and covered < count and not tokens.cover(count)
  if waiting then return 'wait' end
end

local function by_pity(level)
  for _, prize in ipairs(prizes) do
    if prize.pity and is_owed(prize, level) then
      return weighted and prize or tokens.pop(rawequal, prize)
    end
  end
end

local function by_chance(level, win_rate)
  if timed and now < nothing_due_before then return end
  if win_rate < CERTAIN and roll(RATE_ROLL, number, CERTAIN) >= win_rate then return end
  if weighted then
    local prize = wheel.spin(number)
    return prize and may_win(prize, level) and prize
  end
  local prize = tokens.pop(may_win, level)
  if prize and timed and prize.due > now then return tokens.push_back(prize) end
  return prize
end

local function win(prize)
  awards.give(prize, number)
  if prize.consolation then return end

  player_wins = player_wins + 1
  if wins_left < NO_LIMIT then wins_left = wins_left - 1 end
  if not weighted then tokens.replace(prize) end
  if remaining(prize.stock) == 0 then
    sold_out = stops_at_sell_out()
    if weighted then wheel.arrange() end
  end
end

-- Spends up to count of the open player's draws, stopping at the sell-out, and returns their summary.
local function draw(level, count)
  local made, won, win_rate = 0, 0, level.win_rate
  repeat
    number, made, player_draws = number + 1, made + 1, player_draws + 1
    if made > free_draws then player_granted, player_granted_spent = player_granted - 1, player_granted_spent + 1 end

    local prize = wins_left > 0 and win_rate > 0 and (has_pity and by_pity(level) or by_chance(level, win_rate))
      or has_consolation and by_consolation(level)
    if prize then
      win(prize)
      won = WON_SOMETHING
    end
  until made == count or sold_out

  player_last_draw = now
  if draws_left < NO_LIMIT then draws_left = draws_left - made end
  return made + won
end

local requests, rerun_times, levels, answers, answered, refusals = args[1], args[5], {}, {}, 0, {}
local digests = { unpack_bytes(DIGEST:rep(#requests / (DIGEST_SIZE + REQUEST_SIZE)), requests) }
local next_request = table.remove(digests)
for name in string.gmatch(args[2] .. '\n', '(.-)\n') do
  levels[#levels + 1] = limits.level(name) or false
end
local stored = records.read(players, digests)
local blocked = state.any_blocked and redis.call('SMISMEMBER', keys.blocked, unpack(digests))
if weighted then wheel.arrange() else tokens.line_up() end

for i = 1, #digests do
  local key, level_index, count, code_status
  key, level_index, count, code_status, next_request = unpack_bytes(REQUEST, requests, next_request)
  local level = levels[level_index + 1]
  if rerun_times and not waiting then
    now = math.max(now, (unpack_bytes(TIME, rerun_times, (i - 1) * TIME_SIZE + 1)))
    closed = why_closed()
  end
  open_player(digests[i], stored[i])
  if level then draws_left, wins_left, free_draws = allowance(level) else draws_left, wins_left = 0, 0 end

  local first, summary = recall(key)
  local replayed = first and 1 or 0
  if not first then
    local code = needs_code and string.sub(args[4], (i - 1) * DIGEST_SIZE + 1, i * DIGEST_SIZE)
    local reason, retry_at = refusal(level, count, blocked and blocked[i] == 1, code_status, code)
    if reason then
      local last = #refusals
      refusals[last + 1], refusals[last + 2], refusals[last + 3] = i - 1, reason, retry_at or 0
    else
      if code then entry_codes.spend(code) end
      first = number + 1
      summary = draw(level, count)
      if #player_keys >= MAX_KEPT then spill() end
      save_player(not rerun_times and key, first, summary)
    end
  end
  if first then
    local at = answered * ANSWER_FIELDS
    answers[at + 1], answers[at + 2], answers[at + 3] = i - 1, replayed, first
    answers[at + 4], answers[at + 5], answers[at + 6] = summary, draws_left, wins_left
    answered = answered + 1
  end
end

local packed_answers = pack(ANSWER:rep(answered), unpack(answers))
if number > journal.draws then
  journal.draws = number
  journal.append('draws', {
    'requests', requests, 'levels', args[2], 'players', args[3], 'answers', packed_answers,
    'awards', table.concat(awards.packed), 'prizes', changed.stock and cjson.encode(awards.prizes) or '[]',
  })
  buffers.flush()
end
entry_codes.flush()
return journal.receipt({ packed_answers, refusals, tokens.need_refill() and 1 or 0 })

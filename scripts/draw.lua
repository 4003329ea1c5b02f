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
local ANSWER = '>HBI6BI4I4'
-- A summary is the count of draws made, plus this if any of them won.
local WON_SOMETHING = 128
local TIME, TIME_SIZE = '>I6', 6

local function why_closed()
  return has_ended() and 'ended'
    or rules.paused and 'paused'
    or (rules.waiting or now < rules.starts) and 'not_started'
end

local closed = why_closed()
local sold_out = is_sold_out()
local weighted, timed = rules.mode == 'weighted', rules.mode == 'moments'
-- Once a request waits for tokens, so do those behind it: none is overtaken.
local waiting = false

-- Every refusal and every wait is decided before a roll, so that none can buy a second one.
local function refusal(level, count, blocked, code_status, code)
  if waiting then return 'wait' end
  if closed then return closed, closed == 'not_started' and now < rules.starts and rules.starts end
  if blocked then return 'blocked' end
  if not level then return 'level_not_allowed' end
  if sold_out and not rules.lose_after_sell_out then return 'sold_out' end
  local draws_left, wins_left = limits.left(level)
  if draws_left < count then return 'draw_limit', limits.next_draw(level, count) end
  if wins_left == 0 then return 'win_limit', limits.next_draw(level, count) end
  if now < player.last + level.cooldown and player.draws > 0 then
    return 'cooldown', limits.next_draw(level, count)
  end
  if rules.entry_codes then
    local reason, retry_at = entry_codes.refusal(code_status, code)
    if reason then return reason, retry_at end
  end
  waiting = not weighted and not tokens.cover(count)
  if waiting then return 'wait' end
end

local function by_pity(level)
  for _, prize in ipairs(prizes) do
    if prize.pity and is_owed(prize, level) then
      return weighted and prize or tokens.pop(rawequal, prize)
    end
  end
end

local function by_chance(level, number)
  if level.win_rate < CERTAIN and roll(RATE_ROLL, number, CERTAIN) >= level.win_rate then return end
  if weighted then
    local prize = wheel.spin(number)
    return prize and may_win(prize, level) and prize
  end
  if timed and now < tokens.earliest then return end
  local prize = tokens.pop(may_win, level)
  if prize and timed and prize.due > now then return tokens.push_back(prize) end
  return prize
end

-- Spends one of the open player's draws, and returns its prize, if any.
local function draw(level, can_win)
  journal.draws = journal.draws + 1
  limits.count_draw(level)

  local prize = can_win and level.win_rate > 0
    and (rules.has_pity and by_pity(level) or by_chance(level, journal.draws))
    or rules.has_consolation and by_consolation(level)
  if not prize then return end

  awards.give(prize, journal.draws)
  if prize.consolation then return prize end

  player.wins = player.wins + 1
  if not weighted then tokens.replace(prize) end
  if remaining(prize.stock) == 0 then
    sold_out = is_sold_out()
    if weighted then wheel.arrange() end
  end
  return prize
end

-- Spends up to count draws, stopping at the sell-out, and returns their summary.
local function spend(level, count)
  local made, won = 0, 0
  repeat
    if draw(level, made == 0 or select(2, limits.left(level)) > 0) then won = WON_SOMETHING end
    made = made + 1
  until made == count or (sold_out and not rules.lose_after_sell_out)
  return made + won
end

local requests, rerun_times, levels, answers, refusals = args[1], args[5], {}, {}, {}
local digests = { struct.unpack(DIGEST:rep(#requests / (DIGEST_SIZE + REQUEST_SIZE)), requests) }
local next_request = table.remove(digests)
for name in string.gmatch(args[2] .. '\n', '(.-)\n') do
  levels[#levels + 1] = limits.level(name) or false
end
records.fetch(hashes.players, digests)
local blocked = state.any_blocked and redis.call('SMISMEMBER', keys.blocked, unpack(digests)) or {}
if weighted then wheel.arrange() else tokens.line_up() end

for i = 1, #digests do
  local key, level_index, count, code_status, request_end = struct.unpack(REQUEST, requests, next_request)
  next_request = request_end
  local level = levels[level_index + 1]
  if rerun_times and not waiting then
    now = math.max(now, (struct.unpack(TIME, rerun_times, (i - 1) * TIME_SIZE + 1)))
    closed = why_closed()
  end
  open_player(digests[i])

  local first, summary = retries.recall(key)
  local replayed = first and 1 or 0
  if not first then
    local code = rules.entry_codes and string.sub(args[4], (i - 1) * DIGEST_SIZE + 1, i * DIGEST_SIZE)
    local reason, retry_at = refusal(level, count, blocked[i] == 1, code_status, code)
    if reason then
      local last = #refusals
      refusals[last + 1], refusals[last + 2], refusals[last + 3] = i - 1, reason, retry_at or 0
    else
      if code then entry_codes.spend(code) end
      first = journal.draws + 1
      summary = spend(level, count)
      retries.save(not rerun_times and key, first, summary)
    end
  end
  if first then
    local draws_left, wins_left = 0, 0
    if level then draws_left, wins_left = limits.left(level) end
    answers[#answers + 1] = struct.pack(ANSWER, i - 1, replayed, first, summary, draws_left, wins_left)
  end
end

local answered = table.concat(answers)
if journal.draws > tonumber(state.draws) then
  journal.append('draws', {
    'requests', requests, 'levels', args[2], 'players', args[3], 'answers', answered,
    'awards', table.concat(awards.packed), 'prizes', changed.stock and cjson.encode(awards.prizes) or '[]',
  })
  buffers.flush()
end
entry_codes.flush()
return journal.receipt({ answered, refusals, tokens.need_refill() and 1 or 0 })

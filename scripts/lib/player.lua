-- The record of the open player. It is unpacked into variables, one player after
-- another, since a table per draw would cost more than the draw's rules.

--use calendar records

local player_digest -- luacheck: ignore 231 (a view has no use for it)
local player_draws, player_last_draw
-- The remembered keys, still packed.
local player_keys

-- Most players only ever lose, and their record ends there. Whoever sets one of these must set has_extras.
local has_extras = true
local player_wins, player_granted, player_granted_spent
-- Whether keys have spilled; and, still packed, the periods and the prizes won.
local player_spilled, player_periods, player_prizes

local RECORD, EXTRAS = '>I4I6Bc0', '>I4I4I4BBc0Hc0'
local NEWCOMER = pack(RECORD, 0, 0, 0, '')

-- The player's free draws and wins from before the present day, week and month.
-- They change only when the day does, and are empty for as long as they are 0.
local before, PERIODS = {}, '>I4I4I4I4I4I4'
local NO_PERIODS = pack(PERIODS, 0, 0, 0, 0, 0, 0)

local function open_periods()
  local b = before
  b.day_draws, b.day_wins, b.week_draws, b.week_wins, b.month_draws, b.month_wins =
    unpack_bytes(PERIODS, player_periods == '' and NO_PERIODS or player_periods)
end

local function begin_day()
  local b, draws = before, player_draws - player_granted_spent
  open_periods()
  b.day_draws, b.day_wins = draws, player_wins
  if player_last_draw < calendar.week_start then b.week_draws, b.week_wins = draws, player_wins end
  if player_last_draw < calendar.month_start then b.month_draws, b.month_wins = draws, player_wins end
  player_periods = pack(PERIODS, b.day_draws, b.day_wins, b.week_draws, b.week_wins, b.month_draws, b.month_wins)
  has_extras = true
  if now - player_last_draw > RETENTION then player_spilled, player_keys = 0, '' end
end

local day_start, has_periods = calendar.day_start, rules.has_periods

-- record is false for a newcomer.
local function open_player(digest, record)
  local extras
  player_digest, record = digest, record or NEWCOMER
  player_draws, player_last_draw, player_keys, extras = unpack_bytes(RECORD, record)
  if extras <= #record then
    has_extras, player_wins, player_granted, player_granted_spent, player_spilled, player_periods, player_prizes =
      true, unpack_bytes(EXTRAS, record, extras)
  elseif has_extras then
    has_extras, player_wins, player_granted, player_granted_spent, player_spilled, player_periods, player_prizes =
      false, 0, 0, 0, 0, '', ''
  end

  if player_last_draw < day_start and player_draws > 0 then
    begin_day()
  elseif has_periods then
    open_periods()
  end
end

-- A remembered key is followed by the number of its first draw, and its summary.
local KEY, MEMO, KEPT_SIZE = 'c8', '>I5B', 14
local RECORD_AND_KEY = RECORD .. KEY .. MEMO

-- Returns the open player's record, with one more key to remember if one is given.
local function pack_player(key, first, summary)
  local kept = player_keys
  local record = pack(key and RECORD_AND_KEY or RECORD,
    player_draws, player_last_draw, key and #kept + KEPT_SIZE or #kept, kept, key, first, summary)
  if not has_extras then return record end
  return record .. pack(EXTRAS, player_wins, player_granted, player_granted_spent, player_spilled,
    #player_periods, player_periods, #player_prizes, player_prizes)
end

-- Per prize won: its slot, how often, and at which of the player's draws last.
local WON, WON_SIZE = '>HI4I4', 10

-- Returns how often the player has won the prize, at which draw last, and where that is kept.
local function times_won(prize)
  for at = 1, #player_prizes, WON_SIZE do
    local slot, times, last = unpack_bytes(WON, player_prizes, at)
    if slot == prize.slot then return times, last, at end
  end
  return 0, 0, #player_prizes + 1
end

local function note_won(prize)
  local times, _, at = times_won(prize)
  local won = pack(WON, prize.slot, times + 1, player_draws)
  has_extras, player_prizes = true, player_prizes:sub(1, at - 1) .. won .. player_prizes:sub(at + WON_SIZE)
end

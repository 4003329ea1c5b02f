-- The record of the open player. It is unpacked into variables, one player after
-- another, since a table per draw would cost more than the draw's rules.

--use calendar records

local pack, unpack_bytes = struct.pack, struct.unpack

local player_digest
local player_draws, player_wins, player_granted, player_granted_spent, player_last_draw
-- Whether keys have spilled; and, still packed, the periods, the prizes won and the remembered keys.
local player_spilled, player_periods, player_prizes, player_keys

local RECORD = '>I4I4I4I4I6' .. 'BBc0Hc0Bc0'
local NEWCOMER = pack(RECORD, 0, 0, 0, 0, 0, 0, 0, '', 0, '', 0, '')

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
  if now - player_last_draw > RETENTION then player_spilled, player_keys = 0, '' end
end

local day_start, has_periods = calendar.day_start, rules.has_periods
local players, saved_players = hashes.players, hashes.players.values

-- stored is the record as Redis had it before this call, or false for none.
local function open_player(digest, stored)
  local record = saved_players[digest] or stored or NEWCOMER
  player_digest = digest
  player_draws, player_wins, player_granted, player_granted_spent, player_last_draw,
    player_spilled, player_periods, player_prizes, player_keys = unpack_bytes(RECORD, record)

  if player_last_draw < day_start and player_draws > 0 then
    begin_day()
  elseif has_periods then
    open_periods()
  end
end

-- A remembered key is followed by the number of its first draw, and its summary.
local KEY, MEMO, KEPT_SIZE = 'c8', '>I5B', 14
local RECORD_AND_KEY = RECORD .. KEY .. MEMO

-- Saves the record, with one more key to remember if one is given.
local function save_player(key, first, summary)
  set_record(players, player_digest, pack(key and RECORD_AND_KEY or RECORD,
    player_draws, player_wins, player_granted, player_granted_spent, player_last_draw,
    player_spilled, #player_periods, player_periods, #player_prizes, player_prizes,
    #player_keys + (key and KEPT_SIZE or 0), player_keys, key, first, summary))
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
  player_prizes = player_prizes:sub(1, at - 1) .. won .. player_prizes:sub(at + WON_SIZE)
end

-- A player's record. One table serves every player in turn, since a table per
-- draw would cost more than the draw's rules.

--use calendar records

local player = {}

-- draws, wins, granted draws left, granted draws spent, time of the last draw,
-- whether keys have spilled; then, packed, the periods, the prizes won and the remembered keys.
local RECORD = '>I4I4I4I4I6B' .. 'Bc0Hc0Bc0'
local NEWCOMER = struct.pack(RECORD, 0, 0, 0, 0, 0, 0, 0, '', 0, '', 0, '')

-- The open player's free draws and wins from before the present day, week and month.
-- They change only when a day does, and are empty for as long as they are 0.
local before, PERIODS = {}, '>I4I4I4I4I4I4'

local function open_periods(p)
  local b = before
  if p.periods == '' then
    b.day_draws, b.day_wins, b.week_draws, b.week_wins, b.month_draws, b.month_wins = 0, 0, 0, 0, 0, 0
  else
    b.day_draws, b.day_wins, b.week_draws, b.week_wins, b.month_draws, b.month_wins = struct.unpack(PERIODS, p.periods)
  end
end

local function begin_day(p)
  local b, draws = before, p.draws - p.granted_spent
  open_periods(p)
  b.day_draws, b.day_wins = draws, p.wins
  if p.last < calendar.week_start then b.week_draws, b.week_wins = draws, p.wins end
  if p.last < calendar.month_start then b.month_draws, b.month_wins = draws, p.wins end
  p.periods = struct.pack(PERIODS, b.day_draws, b.day_wins, b.week_draws, b.week_wins, b.month_draws, b.month_wins)
  if now - p.last > RETENTION then p.spilled, p.keys = 0, '' end
end

local players = hashes.players

local function open_player(digest)
  local p = player
  p.digest, p.draws, p.wins, p.granted, p.granted_spent, p.last, p.spilled, p.periods, p.won, p.keys =
    digest, struct.unpack(RECORD, players.values[digest] or records.get(players, digest) or NEWCOMER)

  if p.last < calendar.day_start and p.draws > 0 then
    begin_day(p)
  elseif rules.has_periods then
    open_periods(p)
  end
end

-- A remembered key is followed by the number of its first draw, and its summary.
local KEY, MEMO, KEPT_SIZE = 'c8', '>I5B', 14
local RECORD_AND_KEY = RECORD .. KEY .. MEMO

-- Saves the record, with one more key to remember if one is given.
local function save_player(key, first, summary)
  local p = player
  records.set(players, p.digest, struct.pack(key and RECORD_AND_KEY or RECORD,
    p.draws, p.wins, p.granted, p.granted_spent, p.last, p.spilled, #p.periods, p.periods, #p.won, p.won,
    #p.keys + (key and KEPT_SIZE or 0), p.keys, key, first, summary))
end

-- Per prize won: its slot, how often, and at which of the player's draws last.
local WON, WON_SIZE = '>HI4I4', 10

-- Returns how often the player has won the prize, at which draw last, and where that is kept.
local function times_won(prize)
  for at = 1, #player.won, WON_SIZE do
    local slot, times, last = struct.unpack(WON, player.won, at)
    if slot == prize.slot then return times, last, at end
  end
  return 0, 0, #player.won + 1
end

local function note_won(prize)
  local times, _, at = times_won(prize)
  local won = player.won
  player.won = won:sub(1, at - 1) .. struct.pack(WON, prize.slot, times + 1, player.draws) .. won:sub(at + WON_SIZE)
end

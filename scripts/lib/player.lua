-- A player's record. One table serves every player in turn, since a table per
-- draw would cost more than the draw's rules.

--use calendar records

local player = {}

-- draws, wins, granted draws left, granted draws spent, time of the last draw;
-- free draws and wins in that draw's day, week and month;
-- whether keys have spilled, prizes won, remembered keys.
local RECORD = '>I4I4I4I4I6' .. 'I4I4I4I4I4I4' .. 'BHc0Bc0'
local NEWCOMER = struct.pack(RECORD, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, '', 0, '')

local function open_player(digest)
  local p = player
  p.digest = digest
  p.draws, p.wins, p.granted, p.granted_spent, p.last,
    p.day_draws, p.day_wins, p.week_draws, p.week_wins, p.month_draws, p.month_wins,
    p.spilled, p.won, p.keys = struct.unpack(RECORD, records.get(hashes.players, digest) or NEWCOMER)

  if p.last < calendar.day_start then
    p.day_draws, p.day_wins = 0, 0
    if p.last < calendar.week_start then p.week_draws, p.week_wins = 0, 0 end
    if p.last < calendar.month_start then p.month_draws, p.month_wins = 0, 0 end
    if now - p.last > RETENTION then p.spilled, p.keys = 0, '' end
  end
end

local function save_player()
  local p = player
  records.set(hashes.players, p.digest, struct.pack(RECORD,
    p.draws, p.wins, p.granted, p.granted_spent, p.last,
    p.day_draws, p.day_wins, p.week_draws, p.week_wins, p.month_draws, p.month_wins,
    p.spilled, #p.won, p.won, #p.keys, p.keys))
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

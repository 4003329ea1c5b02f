-- What a level allows the open player. A granted draw is spent only when no
-- free one is left, and counts toward no limit on draws.

--use player

local limits = {}

function limits.level(name)
  return rules.levels[name] or rules.levels.default
end

-- Returns the draws left, the wins left, and how many of those draws are free.
local function allowance(level)
  if not level then return 0, 0, 0 end
  local draws, wins = level.draws, level.wins
  if level.periodic then
    draws = math.min(draws, before.day_draws + level.day_draws,
      before.week_draws + level.week_draws, before.month_draws + level.month_draws)
    wins = math.min(wins, before.day_wins + level.day_wins,
      before.week_wins + level.week_wins, before.month_wins + level.month_wins)
  end
  local free = draws - (player_draws - player_granted_spent)
  if free < 0 then free = 0 end
  wins = wins - player_wins
  if wins < 0 then wins = 0 end
  return free + player_granted, wins, free
end

-- When the periods will allow so many 'draws' or 'wins' again; math.huge for never.
local function renewal(level, what, used, wanted)
  if wanted <= 0 then return 0 end
  if level[what] - used < wanted then return math.huge end
  local at = 0
  for _, per in ipairs(level.periodic and { 'day', 'week', 'month' } or {}) do
    local counter = per .. '_' .. what
    if level[counter] < wanted then return math.huge end
    if before[counter] + level[counter] - used < wanted then at = math.max(at, calendar[per .. '_end']) end
  end
  return at
end

-- When the player may next make count draws: 0 for now, and for never.
function limits.next_draw(level, count)
  local at = math.max(
    renewal(level, 'draws', player_draws - player_granted_spent, count - player_granted),
    renewal(level, 'wins', player_wins, 1),
    player_draws > 0 and player_last_draw + level.cooldown or 0)
  return (at > now and at < rules.ends) and at or 0
end

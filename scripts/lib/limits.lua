-- What a level allows the open player. A granted draw is spent only when no
-- free one is left, and counts toward no limit on draws.

--use player

local limits = {}

-- Stands for "no limit" in a reply. A real limit and any grants stay below it.
local NO_LIMIT = 2 ^ 32 - 1

function limits.level(name)
  return rules.levels[name] or rules.levels.default
end

local function free_draws(level)
  local left = level.draws - (player.draws - player.granted_spent)
  if level.periodic then
    left = math.min(left, level.day_draws - player.day_draws,
      level.week_draws - player.week_draws, level.month_draws - player.month_draws)
  end
  return left > 0 and left or 0
end

function limits.draws_left(level)
  local left = free_draws(level) + player.granted
  return left < NO_LIMIT and left or NO_LIMIT
end

function limits.wins_left(level)
  local left = level.wins - player.wins
  if level.periodic then
    left = math.min(left, level.day_wins - player.day_wins,
      level.week_wins - player.week_wins, level.month_wins - player.month_wins)
  end
  return left <= 0 and 0 or left < NO_LIMIT and left or NO_LIMIT
end

-- When the periods will allow so many 'draws' or 'wins' again; math.huge for never.
local function renewal(level, what, used, wanted)
  if wanted <= 0 then return 0 end
  if level[what] - used < wanted then return math.huge end
  local at = 0
  for _, per in ipairs(level.periodic and { 'day', 'week', 'month' } or {}) do
    local counter = per .. '_' .. what
    if level[counter] < wanted then return math.huge end
    if level[counter] - player[counter] < wanted then at = math.max(at, calendar[per .. '_end']) end
  end
  return at
end

-- When the player may next make count draws: 0 for now, and for never.
function limits.next_draw(level, count)
  local at = math.max(
    renewal(level, 'draws', player.draws - player.granted_spent, count - player.granted),
    renewal(level, 'wins', player.wins, 1),
    player.draws > 0 and player.last + level.cooldown or 0)
  return (at > now and at < rules.ends) and at or 0
end

function limits.count_draw(level)
  local p = player
  if p.granted > 0 and free_draws(level) == 0 then
    p.granted, p.granted_spent = p.granted - 1, p.granted_spent + 1
  else
    p.day_draws, p.week_draws, p.month_draws = p.day_draws + 1, p.week_draws + 1, p.month_draws + 1
  end
  p.draws, p.last = p.draws + 1, now
end

function limits.count_win()
  local p = player
  p.wins, p.day_wins, p.week_wins, p.month_wins = p.wins + 1, p.day_wins + 1, p.week_wins + 1, p.month_wins + 1
end

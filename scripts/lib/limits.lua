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
  local most = level.draws
  if level.periodic then
    most = math.min(most, before.day_draws + level.day_draws,
      before.week_draws + level.week_draws, before.month_draws + level.month_draws)
  end
  local left = most - (player.draws - player.granted_spent)
  return left > 0 and left or 0
end

-- Returns the draws left and the wins left.
function limits.left(level)
  local most = level.wins
  if level.periodic then
    most = math.min(most, before.day_wins + level.day_wins,
      before.week_wins + level.week_wins, before.month_wins + level.month_wins)
  end
  local draws, wins = free_draws(level) + player.granted, most - player.wins
  return draws < NO_LIMIT and draws or NO_LIMIT, wins <= 0 and 0 or wins < NO_LIMIT and wins or NO_LIMIT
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
    renewal(level, 'draws', player.draws - player.granted_spent, count - player.granted),
    renewal(level, 'wins', player.wins, 1),
    player.draws > 0 and player.last + level.cooldown or 0)
  return (at > now and at < rules.ends) and at or 0
end

function limits.count_draw(level)
  local p = player
  if p.granted > 0 and free_draws(level) == 0 then
    p.granted, p.granted_spent = p.granted - 1, p.granted_spent + 1
  end
  p.draws, p.last = p.draws + 1, now
end

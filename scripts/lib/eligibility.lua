-- Which prizes are open to whom.

--use player

local function won_today(held)
  return held.last_won >= calendar.day_start and held.won_that_day or 0
end

-- Whether any player of the level could win the prize now.
local function is_offered(prize, level)
  local held = prize.stock
  return held.awarded < held.total
    and (not prize.levels or prize.levels[level.name] == true)
    and (not prize.max_per_day or won_today(held) < prize.max_per_day)
end

-- Whether the open player, whose present draw is already counted, may win the prize.
local function may_win(prize, level)
  return is_offered(prize, level)
    and (not prize.unlock_after or player_draws > prize.unlock_after)
    and (not prize.max_per_player or times_won(prize) < prize.max_per_player)
end

-- Whether the player has gone without the prize for as long as its pity allows.
local function is_owed(prize, level)
  local _, last = times_won(prize)
  return player_draws - last >= prize.pity and may_win(prize, level)
end

-- Returns the prize, if any, for a draw of the open player's that would lose.
local function by_consolation(level)
  for _, prize in ipairs(prizes) do
    if prize.consolation and may_win(prize, level) then return prize end
  end
end

-- Consolation prizes do not keep a campaign going.
local function is_sold_out()
  for _, prize in ipairs(prizes) do
    if not prize.consolation and remaining(prize.stock) > 0 then return false end
  end
  return true
end

-- Which prizes are open to whom.

--use player stock

local function won_today(prize)
  return prize.last_won >= day_start and prize.won_that_day or 0
end

-- Whether the open player, whose present draw is already counted, may win the prize.
local function may_win(prize, level)
  local its = prize.rules
  return prize.awarded < prize.total
    and (not its.levels or its.levels[level.name] == true)
    and (not its.max_per_day or won_today(prize) < its.max_per_day)
    and (not its.unlock_after or player_draws > its.unlock_after)
    and (not its.max_per_player or times_won(prize) < its.max_per_player)
end

-- Whether the player has gone without the prize for as long as its pity allows.
local function is_owed(prize, level)
  local _, last = times_won(prize)
  return player_draws - last >= prize.rules.pity and may_win(prize, level)
end

-- Returns the prize, if any, for a draw of the open player's that would lose.
local function by_consolation(level)
  for _, prize in ipairs(prizes) do
    if prize.rules.consolation and may_win(prize, level) then return prize end
  end
end

-- Consolation prizes do not keep a campaign going.
local function is_sold_out()
  for _, prize in ipairs(prizes) do
    if not prize.rules.consolation and remaining(prize) > 0 then return false end
  end
  return true
end

-- Tells each level's odds in weighted and first_come. It writes nothing, and
-- reads neither the seed nor a token, so it gives away no outcome.
--
-- They are the odds of a player who has unlocked every prize, reached no cap
-- and is owed no pity.
--
-- Returns a receipt for JSON: whether the campaign is sold out, and per level
-- the percent of draws that win each prize, and that lose.

--use journal limits eligibility wheel

local sold_out = is_sold_out()

open_player('nobody', false)
player_draws = math.huge

-- Returns the size of each prize that chance can give the level, and the whole that they are parts of.
local function shares(level)
  local sizes, whole = {}, 0
  if rules.mode == 'weighted' then
    for _, prize in ipairs(wheel.slices) do
      if may_win(prize, level) then sizes[prize] = prize.rules.weight end
    end
    return sizes, wheel.size
  end
  for _, prize in ipairs(prizes) do
    if not prize.rules.consolation and may_win(prize, level) then
      sizes[prize] = remaining(prize)
      whole = whole + sizes[prize]
    end
  end
  return sizes, whole
end

local function odds_of(level)
  local odds = { prizes = {}, lose = 100 }
  local _, wins_left = allowance(level)
  if wins_left == 0 or (sold_out and not rules.lose_after_sell_out) then return odds end

  local rate, winning = 100 * level.win_rate / CERTAIN, 0
  local sizes, whole = shares(level)
  for prize, size in pairs(sizes) do
    odds.prizes[prize.id], winning = rate * (size / whole), winning + size
  end
  if winning > 0 then odds.lose = 100 - rate * (winning / whole) end

  local consolation = by_consolation(level)
  if consolation then odds.prizes[consolation.id], odds.lose = odds.lose, 0 end
  return odds
end

wheel.arrange()
local levels = {}
for name, level in pairs(rules.levels) do
  levels[name] = odds_of(level)
end
return journal.receipt(cjson.encode({ sold_out = sold_out, levels = levels }))

-- The wheel of a weighted campaign: the miss first, then the prizes in slot order.

--use stock chance

local wheel = {}

-- Every draw before the one of this number misses, so a batch need not spin for each.
local all_miss_before = 0 -- luacheck: ignore 231 (the odds spin nothing)

-- Lays the wheel out. A sold-out prize leaves it, unless the odds are fixed.
function wheel.arrange()
  wheel.slices, wheel.size, all_miss_before = {}, rules.miss_weight, 0
  for _, prize in ipairs(prizes) do
    if prize.rules.weight and (rules.fixed_odds or remaining(prize) > 0) then
      wheel.slices[#wheel.slices + 1] = prize
      wheel.size = wheel.size + prize.rules.weight
    end
  end
end

function wheel.update(won)
  if remaining(won) == 0 then wheel.arrange() end
end

-- Returns the prize that the draw lands on, or nothing for the miss.
function wheel.spin(number)
  if wheel.size == 0 then return end
  local point, next_chance = roll_wheel(number, wheel.size, rules.miss_weight)
  if not point then
    all_miss_before = next_chance
    return
  end
  for _, prize in ipairs(wheel.slices) do
    point = point - prize.rules.weight
    if point < 0 then return prize end
  end
end

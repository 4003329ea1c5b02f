-- The wheel of a weighted campaign: the miss first, then the prizes in slot order.

--use campaign chance

local wheel = {}

-- Lays the wheel out. A sold-out prize leaves it, unless the odds are fixed.
function wheel.arrange()
  wheel.slices, wheel.size = {}, rules.miss_weight
  for _, prize in ipairs(prizes) do
    if prize.weight and (rules.fixed_odds or remaining(prize.stock) > 0) then
      wheel.slices[#wheel.slices + 1] = prize
      wheel.size = wheel.size + prize.weight
    end
  end
end

-- Returns the prize that the draw lands on, or nothing for the miss.
function wheel.spin(number)
  if wheel.size == 0 then return end
  local point = roll(WHEEL_ROLL, number, wheel.size) - rules.miss_weight
  if point < 0 then return end
  for _, prize in ipairs(wheel.slices) do
    point = point - prize.weight
    if point < 0 then return prize end
  end
end

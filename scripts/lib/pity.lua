-- Prizes that a player is sure to win within so many draws.

local campaign = require('campaign')
local effort = require('effort')
local eligibility = require('eligibility')
local prizes_won = require('prizes_won')
local stock = require('stock')

-- A prize that gained its pity while the campaign ran has the version of that edit as pity_since.
-- A player's pity_starts lists, for each such edit, how many draws they had made before it.
local START, START_SIZE = '>I4I4', 8

local prizes, edits, is_listed = {}, {}, {}
for _, prize in ipairs(stock.open()) do
  local since = prize.rules.pity_since
  if prize.rules.pity then prizes[#prizes + 1] = prize end
  if since and not is_listed[since] then edits[#edits + 1], is_listed[since] = since, true end
end

-- Must be called for a player before they draw, and returns their pity_starts from then on.
-- Draws from before an edit do not count toward the pity that it gave.
local function open(player)
  if not edits[1] then return '' end
  local starts, packed = {}, {}
  for at = 1, #player.pity_starts, START_SIZE do
    local edit, draws = struct.unpack(START, player.pity_starts, at)
    starts[edit] = draws
  end
  for i, edit in ipairs(edits) do
    starts[edit] = starts[edit] or player.draws
    packed[i] = struct.pack(START, edit, starts[edit])
  end
  player.draws_before_edit = starts
  return table.concat(packed)
end

-- Returns how many draws the player has made without the prize.
local function draws_without(player, prize)
  local _, last_win = prizes_won.of(player, prize)
  local since = prize.rules.pity_since
  local start = since and player.draws_before_edit[since] or 0
  return player.draws - (last_win > start and last_win or start)
end

-- Whether the prizes could not all come in time unless this draw gives one. due[n] counts those due in n more draws.
local function leaves_no_spare_draw(due)
  local owed = 0
  for draws = 0, #prizes - 1 do
    owed = owed + (due[draws] or 0)
    if owed > draws then return true end
  end
end

-- Returns the prize that the player's present draw must win, if any. A draw gives one prize,
-- so of two that fall due together, the one with the shorter pity comes a draw early.
local function pick(player, level)
  if level.win_rate == 0 then return end
  effort.add(4 * #prizes)
  local overdue, soonest, soonest_in, due
  for _, prize in ipairs(prizes) do
    local due_in = prize.rules.pity - draws_without(player, prize)
    if due_in < #prizes and eligibility.may_win(player, level, prize) then
      if campaign.rules_version == 1 then
        if due_in <= 0 then return prize end
      elseif due_in < 0 then
        overdue = overdue or prize
      else
        due = due or {}
        due[due_in] = (due[due_in] or 0) + 1
        if not soonest or due_in < soonest_in or due_in == soonest_in and prize.rules.pity < soonest.rules.pity then
          soonest, soonest_in = prize, due_in
        end
      end
    end
  end
  return due and leaves_no_spare_draw(due) and soonest or overdue
end

-- Returns the ids of the prizes that the level may win, each followed by its pity and the player's draws without it.
local function progress(player, level)
  effort.add(4 * #prizes)
  open(player)
  local list = {}
  for _, prize in ipairs(level.win_rate > 0 and prizes or {}) do
    local rules, last = prize.rules, #list
    if prize.awarded < prize.total and (not rules.levels or rules.levels[level.name]) then
      list[last + 1], list[last + 2], list[last + 3] = prize.id, rules.pity, draws_without(player, prize)
    end
  end
  return list
end

return { open = open, pick = pick, progress = progress }

-- Runs a batch of draws. These are the rules of the game.
--
-- lib/batch.lua lists the arguments. A request for no draws asks where its player stands.
-- Returns a receipt for the answers.

local awards = require('awards')
local batch = require('batch')
local campaign = require('campaign')
local effort = require('effort')
local limits = require('limits')
local players = require('players')
local retries = require('retries')
local rules = require('checked_rules')
local state = require('state')
local stock = require('stock')
local win_rate = require('win_rate')

-- A campaign's script holds only the modules that it uses. The others are nil.
local consolation = optional('consolation')
local entry_codes = optional('entry_codes')
local pity = optional('pity')
local chance = optional('wheel') or optional('queue') or optional('tickets')

-- Every draw calls these, and a local is quicker than a field.
local open_player, left_to, replay = players.open, limits.left, retries.replay
local can_decide, by_chance, save_with_key = chance.can_decide, chance.pick, retries.save_with_key
local is_rerun, is_blocked, report = batch.is_rerun, batch.is_blocked, batch.report

-- Returns why nobody can draw just now, and when that ends; or nothing.
local function why_closed(now)
  if campaign.has_ended(now) then return 'ended' end
  if rules.paused then return 'paused' end
  if now < rules.starts then return 'not_started', rules.starts end
  if rules.waiting then return 'not_started' end
end

local function stops_at_sell_out()
  return not rules.lose_after_sell_out and stock.is_sold_out()
end

local now, sold_out = campaign.now, stops_at_sell_out()
local closed, opens_at = why_closed(now)
-- The number of the campaign's last draw.
local number = tonumber(state.draws)
-- Why the rest of the batch must come again. Once one request waits, so do those behind it: none is overtaken.
local deferred

-- Returns why the request spends nothing, and when it might succeed; or nothing.
-- All of this is decided before any roll, so that no refusal can buy a second one.
local function refusal(request, who, player, level, count, draws_left, wins_left)
  if closed then return closed, opens_at end
  if is_blocked[who] == 1 then return 'blocked' end
  if not level then return 'level_not_allowed' end
  if sold_out then return 'sold_out' end

  if draws_left < count then return 'draw_limit', limits.next_draw(player, level, count) end
  if wins_left == 0 then return 'win_limit', limits.next_draw(player, level, count) end
  local cooling_down = now < player.last_draw + level.cooldown and player.draws > 0
  if cooling_down then return 'cooldown', limits.next_draw(player, level, count) end
  if entry_codes then return entry_codes.refusal(request) end
end

-- Returns the prize that the player's present draw wins, by pity or else by chance.
local function pick(player, level)
  local prize = pity and pity.pick(player, level)
  if prize then return prize end
  prize = by_chance(player, level, number, now)
  if prize and win_rate.passes(level, number) then return prize end
end

-- Makes the request's draws, up to the first that would be refused if it came alone.
-- Version 1 stopped only at the sell-out. Returns the draws made and the wins left.
local function play(request, player, level, count, wins_left, free_draws)
  local made, got_a_prize = 0, false
  if pity then player.pity_starts = pity.open(player) end
  repeat
    number, made, player.draws = number + 1, made + 1, player.draws + 1
    if made > free_draws then player.granted, player.granted_spent = player.granted - 1, player.granted_spent + 1 end

    local won = wins_left > 0 and pick(player, level)
    local prize = won or consolation and consolation.pick(player, level)
    if prize then
      awards.give(player, prize, number)
      got_a_prize = true
    end
    if won then
      player.wins, wins_left = player.wins + 1, wins_left - 1
      chance.after_win(won)
      sold_out = won.awarded == won.total and stops_at_sell_out()
    end
    local next_is_refused = wins_left == 0 or level.cooldown > 0
  until made == count or sold_out or next_is_refused and campaign.rules_version > 1

  if made < count then batch.except(request, 'stopped', made) end
  if entry_codes then entry_codes.spend(request, number) end
  player.last_draw = now
  if is_rerun then players.save(player) else save_with_key(request, player, number - made + 1, made, got_a_prize) end
  return made, wins_left
end

local function show_standing(request, player, level)
  if not level then return batch.except(request, 'level_not_allowed') end
  batch.add_standing(player, level, pity and pity.progress(player, level))
end

-- In a rerun, each request has a time of its own.
local function move_clock_to(request)
  now = campaign.move_clock(batch.time_of(request))
  closed, opens_at = why_closed(now)
end

for request, who, level, count in batch.requests do
  if is_rerun and not deferred then move_clock_to(request) end
  local player = open_player(who)
  local draws_left, wins_left, free_draws = left_to(player, level)

  if deferred then
    batch.except(request, deferred)
  elseif count == 0 then
    show_standing(request, player, level)
  elseif not replay(request, player) then
    local refused, retry_at = refusal(request, who, player, level, count, draws_left, wins_left)
    if refused then
      batch.except(request, refused, retry_at)
    elseif can_decide(count) then
      local made
      made, wins_left = play(request, player, level, count, wins_left, free_draws)
      draws_left = draws_left - made
    else
      deferred = 'refill'
      batch.except(request, deferred)
    end
  end
  report(request, player, level, draws_left, wins_left)
  deferred = deferred or effort.is_spent and 'next_call'
end

stock.summarize(chance.summary)
local reply = batch.finish(number - state.draws, chance.needs_refill())
if entry_codes then entry_codes.save_guesses() end
return reply

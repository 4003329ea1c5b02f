-- Tells where a player stands. It writes nothing.
--
-- args[1]  the player's digest
-- args[2]  their level
-- Returns a receipt for: draws, wins, draws left, wins left, granted draws left
-- and the time of the next draw; or for nothing, if the level may not play.

--use journal limits

local level = limits.level(args[2])
if not level then return journal.receipt({}) end

open_player(args[1], records.get(hashes.players, args[1]))
local draws_left, wins_left = allowance(level)
return journal.receipt({ player_draws, player_wins, draws_left, wins_left, player_granted, limits.next_draw(level, 1) })

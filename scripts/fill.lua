-- Fills free buffers. Tokens that are late, repeated or from another schedule are dropped.
--
-- args[1]   the epoch that the tokens were made for
-- args[2…]  per buffer: prize, generation, the position of the first token, the packed tokens
-- Returns 1.

--use buffers

if args[1] ~= state.epoch then return 1 end

for i = 2, #args, 4 do
  local prize = rules.prizes[args[i]]
  if prize and prize.stock.generation == tonumber(args[i + 1]) then
    buffers.fill(prize.stock, tonumber(args[i + 2]), args[i + 3])
  end
end
buffers.flush()
return 1

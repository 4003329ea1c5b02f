-- Shows what Redis holds of a campaign. It writes nothing.
--
-- ARGV[2]  1 to include the buffers
-- Returns the state without its seed, and the buffers, each as fields and values;
-- or nothing if the campaign is not loaded.

--use state

if not (state.ready and has_every_key()) then return {} end

local shown = {}
for field, value in pairs(state) do
  if field ~= 'seed' then
    shown[#shown + 1] = field
    shown[#shown + 1] = value
  end
end
return { shown, ARGV[2] == '1' and redis.call('HGETALL', keys.buffers) or {} }

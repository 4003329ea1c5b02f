-- Lists as long as a batch.

--use campaign

-- Returns the n values of one format that lie packed together.
local function unpack_each(format, n, packed)
  local values = { unpack_bytes(format:rep(n), packed) }
  values[n + 1] = nil -- where they end
  return values
end

-- Returns an empty list that takes n values without growing. Fill it in order, or # is wrong.
local function list_of_size(n)
  return { unpack({}, 1, n) }
end

-- A prize's two buffers of tokens, and the cursor that runs through them.
--
-- The schedule's next position follows from the stock. The cursor says which
-- buffer is active (0 or 1), at which positions it and the standby end, and
-- when the next token is due, so that a call which wins nothing reads no
-- buffer. A prize whose buffers are both empty has no cursor.

--use campaign

local buffers = {}

-- A buffer holds its generation, the position at which it ends, then its tokens.
local BUFFER_HEAD, TOKEN, TOKEN_SIZE = '>I4I4', '>I6', 6

local cursors = cjson.decode(state.cursors)
local contents, buffer_writes = {}, {}

local function buffer_field(held, which)
  return held.id .. ':' .. which
end

local function position(held)
  return held.count - remaining(held)
end

local function write_buffer(held, which, content)
  local field = buffer_field(held, which)
  contents[field], buffer_writes[field], changed.cursors = content, content, true
end

local function read_due(held, cursor)
  local field = buffer_field(held, cursor.active)
  local content = contents[field] or redis.call('HGET', keys.buffers, field)
  if not content then abort('missing buffer') end
  local generation, ends = struct.unpack(BUFFER_HEAD, content)
  if generation ~= held.generation or ends ~= cursor.active_end then abort('stale buffer') end
  contents[field] = content
  cursor.due = struct.unpack(TOKEN, content, #content + 1 - (ends - position(held)) * TOKEN_SIZE)
end

-- How many of the prize's next tokens are at hand; math.huge if all that remain.
function buffers.at_hand(held)
  local cursor = cursors[held.id]
  local filled = cursor and cursor.standby_end or position(held)
  return filled >= held.count and math.huge or filled - position(held)
end

function buffers.need_refill(held)
  local cursor = cursors[held.id]
  return buffers.at_hand(held) < math.huge and (not cursor or cursor.standby_end == cursor.active_end)
end

function buffers.empty(held)
  cursors[held.id] = nil
  write_buffer(held, 0, false)
  write_buffer(held, 1, false)
end

-- Moves past a token that was just awarded, switching buffers if it was the active one's last.
function buffers.advance(held)
  local cursor = cursors[held.id]
  changed.cursors = true
  if position(held) == cursor.standby_end then return buffers.empty(held) end
  if position(held) == cursor.active_end then
    write_buffer(held, cursor.active, false)
    cursor.active, cursor.active_end = 1 - cursor.active, cursor.standby_end
  end
  read_due(held, cursor)
end

-- Puts tokens in a free buffer, if they continue the schedule where the buffers end.
function buffers.fill(held, first, packed)
  local cursor, ends = cursors[held.id], first + #packed / TOKEN_SIZE
  if not buffers.need_refill(held) or first ~= (cursor and cursor.standby_end or position(held)) then return end

  local content = struct.pack(BUFFER_HEAD, held.generation, ends) .. packed
  if cursor then
    cursor.standby_end = ends
    write_buffer(held, 1 - cursor.active, content)
  else
    cursors[held.id] = { active = 0, active_end = ends, standby_end = ends }
    write_buffer(held, 0, content)
    read_due(held, cursors[held.id])
  end
end

function buffers.flush()
  if not changed.cursors then return end
  redis.call('HSET', keys.state, 'cursors', cjson.encode(cursors))
  for field, content in pairs(buffer_writes) do
    if content then
      redis.call('HSET', keys.buffers, field, content)
    else
      redis.call('HDEL', keys.buffers, field)
    end
  end
end

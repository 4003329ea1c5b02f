-- The queue of tokens in moments and first_come: each prize's next token, with
-- the earliest last, where it is cheapest to pop and to push back.

--use buffers eligibility

local tokens = {}

-- No token is due before this, so a batch need not pop the same one again and again.
local nothing_due_before = 0

local queue = {}

local function has_token(prize)
  return prize.count > 0 and position(prize) < prize.standby_end
end

local function comes_later(a, b)
  return a.due > b.due or (a.due == b.due and a.slot > b.slot)
end

-- At least how many draws can win before some prize's buffers might run dry.
local covered = 0

function tokens.line_up()
  for _, prize in ipairs(prizes) do
    if has_token(prize) then queue[#queue + 1] = prize end
  end
  table.sort(queue, comes_later)
end

-- Whether count draws can be decided without a token that Redis lacks.
function tokens.cover(count)
  covered = math.huge
  for _, prize in ipairs(prizes) do
    if prize.standby_end < prize.count then covered = math.min(covered, prize.standby_end - position(prize)) end
  end
  -- No refill would come for buffers from another time.
  if covered < count then records.check(hashes.buffers) end
  return covered >= count
end

-- Pops the earliest token whose prize passes the test.
function tokens.pop(test, subject)
  for i = #queue, 1, -1 do
    local prize = queue[i]
    if test(prize, subject) then
      for j = i, #queue do queue[j] = queue[j + 1] end
      return prize
    end
  end
end

local function push(prize)
  local i = #queue
  while i > 0 and comes_later(prize, queue[i]) do
    queue[i + 1] = queue[i]
    i = i - 1
  end
  queue[i + 1] = prize
end

-- Puts back a popped token that is not due yet.
function tokens.push_back(prize)
  push(prize)
  nothing_due_before = queue[#queue].due
end

-- Moves on to the prize's next token, switching buffers if the active one has drained.
local function advance(prize)
  local at = position(prize)
  if (prize.active_end - at) % PAGE == 0 then prize.page = nil end
  if at == prize.active_end then prize.active, prize.active_end = 1 - prize.active, prize.standby_end end

  local behind = prize.active_end - at - 1
  prize.page = prize.page
    or records.read(hashes.buffers, { page_field(prize, prize.active, math.floor(behind / PAGE)) })[1]
  prize.due = unpack_bytes(TOKEN, prize.page, #prize.page + 1 - (behind % PAGE + 1) * TOKEN_SIZE)
end

-- Replaces a popped token, now awarded, with its prize's next.
function tokens.replace(prize)
  covered = covered - 1
  if not has_token(prize) then return end
  advance(prize)
  push(prize)
end

function tokens.need_refill()
  for _, prize in ipairs(prizes) do
    if needs_refill(prize) then return true end
  end
  return false
end

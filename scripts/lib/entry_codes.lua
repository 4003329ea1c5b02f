-- Single-use entry codes. PostgreSQL knows which exist; Redis knows which are
-- spent, and who is guessing.

--use player

local entry_codes = {}

-- What the caller found out about a request's code.
local NO_CODE, UNKNOWN_CODE = 0, 1

local MAX_WRONG_GUESSES, GUESS_WINDOW = 10, 15 * 60 * 1000
local GUESSES = '>BI6'

-- Wrong guesses spend nothing, so they stay out of the journal.
local guess_writes = {}

-- Returns why the code buys the open player no draw, and until when.
function entry_codes.refusal(status, code)
  if status == NO_CODE then return 'entry_code_required' end

  local field = 'w' .. player_digest
  local guesses, wrong, window_end = guess_writes[field] or records.get(hashes.facts, field), 0, 0
  if guesses then wrong, window_end = struct.unpack(GUESSES, guesses) end
  if now >= window_end then wrong, window_end = 0, now + GUESS_WINDOW end

  if wrong >= MAX_WRONG_GUESSES then return 'rate_limited', window_end end
  if status == UNKNOWN_CODE then
    guess_writes[field] = struct.pack(GUESSES, wrong + 1, window_end)
    return 'entry_code_unknown'
  end
  if records.get(hashes.facts, 'e' .. code) then return 'entry_code_used' end
end

function entry_codes.spend(code)
  set_record(hashes.facts, 'e' .. code, '1')
end

function entry_codes.flush()
  for field, guesses in pairs(guess_writes) do
    redis.call('HSET', keys.facts, field, guesses)
  end
end

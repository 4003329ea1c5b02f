-- Single-use entry codes. PostgreSQL knows which exist; Redis knows which are
-- spent, and who is guessing.

--use player

local entry_codes = {}

-- What the caller found out about a request's code, and the code's digest.
local CODE, CODE_SIZE = 'Bc12', 13
local NO_CODE, UNKNOWN_CODE = 0, 1

local MAX_WRONG_GUESSES, GUESS_WINDOW = 10, 15 * 60 * 1000
local GUESSES = '>BI6'

-- Wrong guesses spend nothing, so they stay out of the journal.
local guess_writes = {}

-- The open request's code; or why it buys no draw, and until when.
local code, refusal, retry_at

local function judge(status)
  local field = 'w' .. player_digest
  local guesses, wrong, window_end = guess_writes[field] or records.get(hashes.facts, field), 0, 0
  if guesses then wrong, window_end = unpack_bytes(GUESSES, guesses) end
  if now >= window_end then wrong, window_end = 0, now + GUESS_WINDOW end

  if wrong >= MAX_WRONG_GUESSES then return 'rate_limited', window_end end
  if status == UNKNOWN_CODE then
    guess_writes[field] = pack(GUESSES, wrong + 1, window_end)
    return 'entry_code_unknown'
  end
  if records.get(hashes.facts, 'e' .. code) then return 'entry_code_used' end
end

-- Whether a request's code buys the open player a draw. A wrong one counts as a guess.
function entry_codes.accept(codes, request)
  local status = NO_CODE
  if codes ~= '' then status, code = unpack_bytes(CODE, codes, (request - 1) * CODE_SIZE + 1) end
  if status == NO_CODE then refusal, retry_at = 'entry_code_required', 0 else refusal, retry_at = judge(status) end
  return not refusal
end

function entry_codes.refusal()
  return refusal, retry_at
end

function entry_codes.spend()
  set_record(hashes.facts, 'e' .. code, '1')
end

function entry_codes.flush()
  for field, guesses in pairs(guess_writes) do
    redis.call('HSET', keys.facts, field, guesses)
  end
end

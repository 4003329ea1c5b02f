-- The campaign's rules. Fails with MODULES if they need other optional modules than this script has.
-- Require it before those modules, which read the stored summary as they load.

local campaign = require('campaign')
local server = require('server')

local needed = campaign.rules.parts
if needed ~= OPTIONAL_MODULES then server.fail('MODULES', needed) end

return campaign.rules

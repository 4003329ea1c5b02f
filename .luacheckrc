-- Redis runs scripts in Lua 5.1, with these globals and no way to add others.
-- scripts/scripts.go resolves require, optional and OPTIONAL_MODULES before Redis sees them.
std = "lua51"
read_globals = { "KEYS", "ARGV", "redis", "bit", "cjson", "cmsgpack", "struct", "optional", "OPTIONAL_MODULES" }
max_line_length = 120

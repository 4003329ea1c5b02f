-- Redis runs scripts in Lua 5.1, with these globals and no way to add others.
std = "lua51"
read_globals = { "KEYS", "ARGV", "redis", "bit", "cjson", "cmsgpack", "struct" }
max_line_length = 120

-- A script need not use all that its fragments offer.
ignore = { "211", "241" }

-- A transaction with an id has written, and so holds locks.
-- name: EndStalled :many
SELECT pg_terminate_backend(pid)::boolean FROM pg_catalog.pg_stat_activity
WHERE datname = current_database() AND usename = session_user AND split_part(application_name, ' ', 1) = @application::text
  AND backend_xid IS NOT NULL AND state = 'active' AND wait_event IN ('ClientRead', 'ClientWrite')
  AND query_start < now() - sqlc.arg(silence)::text::interval;

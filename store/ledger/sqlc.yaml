version: "2"
sql:
  - engine: postgresql
    schema: migrations
    queries: queries
    gen:
      go:
        package: db
        out: internal/db
        sql_package: pgx/v5
        emit_pointers_for_null_types: true
        omit_unused_structs: true
        query_parameter_limit: 4
        overrides:
          - {db_type: uuid, go_type: github.com/google/uuid.UUID}
          - {db_type: uuid, nullable: true, go_type: {type: UUID, import: github.com/google/uuid, pointer: true}}
          # For the draw path: pgx sends the other type by way of its text.
          - {db_type: pg_catalog.uuid, go_type: github.com/jackc/pgx/v5/pgtype.UUID}
          - {db_type: timestamptz, go_type: time.Time}
          - {db_type: timestamptz, nullable: true, go_type: {type: Time, import: time, pointer: true}}

db_sources = files(
  'load.c',
  'open.c',
  'query.c',
  'recording.c',
  'records.c',
  'schema.c',
  'statement.c',
  'store.c',
)
